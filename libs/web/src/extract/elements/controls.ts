import {
  attribute,
  create,
  type DomElement,
  named,
  namesOf,
  nearest,
  replace,
  select,
  textOf,
  withTag,
} from '../dom';

/** Style sheets use checkboxes to open menus and tabs. */
const OPENS_SOMETHING = named(
  'menu|nav|navigation|sidebar|toc|tabs?|tabbed|accordion|collapse|collapsible|drawer|dropdown|modal|hamburger|trigger',
);
/** These lists change how the site is shown, and say nothing of the page's subject. */
const SITE_SETTING =
  /sort|order.?by|lang|locale|currency|country|quantity|qty|archive|nav|menu|per.?page|jump|theme|\bcat\b/i;
const MAX_OPTIONS = 30;

/** Shows the state of checkboxes and radio buttons, the choices in lists, and the values that are there to be copied. */
export function showControls(elements: DomElement[]): void {
  const addressFields = withTag(elements, 'input').filter((input) => attribute(input, 'type') === 'email');
  // The choices in a form for writing to the site, or for signing up, are of no use to a reader.
  const messageForms = new Set(addressFields.map(formOf).filter(Boolean));
  for (const element of elements) {
    if (element.localName === 'input') showInput(element);
    else if (element.localName === 'select') showOptions(element, messageForms.has(formOf(element)));
    else if (element.localName === 'textarea') showTextArea(element);
    else if (element.hasAttribute('aria-checked') && !element.querySelector('input')) {
      element.prepend(box(attribute(element, 'aria-checked') === 'true'));
    }
  }
}

const formOf = (field: DomElement) => nearest(field, ({ localName }) => localName === 'form');
const box = (isChecked: boolean) => (isChecked ? ' [x] ' : ' [ ] ');

function showInput(input: DomElement): void {
  const type = attribute(input, 'type').toLowerCase();
  if (type === 'checkbox' || type === 'radio') {
    if (!OPENS_SOMETHING.test(namesOf(input))) input.after(box(input.hasAttribute('checked')));
  } else if (/^(?:text|url|number|date|)$/.test(type) && isFixed(input)) {
    input.after(` ${attribute(input, 'value')} `);
  }
}

function showTextArea(area: DomElement): void {
  if (isFixed(area)) replace(area, create(area, 'pre', {}, area.textContent));
  else area.remove();
}

function isFixed(field: DomElement): boolean {
  return field.hasAttribute('readonly') || field.hasAttribute('disabled');
}

function showOptions(list: DomElement, isInMessageForm: boolean): void {
  const names = `${namesOf(list)} ${attribute(list, 'name')} ${attribute(list, 'aria-label')}`;
  // An option with an empty value only asks for a choice.
  const options = select(list, 'option').filter(
    (option) => textOf(option) && option.getAttribute('value') !== '',
  );
  if (options.length < 2 || SITE_SETTING.test(names) || isInMessageForm) return list.remove();
  const shown = options
    .filter((option, index) => index < MAX_OPTIONS || option.hasAttribute('selected'))
    .map((option) => `${option.hasAttribute('selected') ? '[x] ' : ''}${textOf(option)}`);
  if (shown.length < options.length) shown.push(`${options.length - shown.length} more`);
  list.textContent = ` (${shown.join(' / ')}) `;
}
