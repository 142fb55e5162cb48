import {
  attribute,
  create,
  type DomElement,
  firstAttribute,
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
const DRAWN_BOX = /\bcheckbox[-_ ]{1,2}(on|off|checked|unchecked)\b/;
const STATE_CLASS = /(?:^|\s)(?:is-)?((?:un)?checked)(?:\s|$)/;
const STATES = new Map([
  ...['true', 'on', 'checked'].map((word) => [word, true] as const),
  ...['false', 'off', 'unchecked'].map((word) => [word, false] as const),
]);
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
    else showDrawnBox(element);
  }
}

const formOf = (field: DomElement) => nearest(field, ({ localName }) => localName === 'form');
const box = (isChecked: boolean) => (isChecked ? ' [x] ' : ' [ ] ');

function showDrawnBox(element: DomElement): void {
  const isChecked = drawnStateOf(element);
  if (isChecked !== undefined && !element.querySelector('input, [aria-checked]')) {
    element.prepend(box(isChecked));
  }
}

/** Editors and wikis draw the boxes of their task lists with a style sheet, from an attribute or a class. */
function drawnStateOf(element: DomElement): boolean | undefined {
  if (element.hasAttribute('aria-checked')) return attribute(element, 'aria-checked') === 'true';
  const classes = attribute(element, 'class');
  const states =
    element.localName === 'li'
      ? [
          firstAttribute(element, ['data-checked', 'data-list']),
          attribute(element.parentElement, 'data-checked'),
          STATE_CLASS.exec(classes)?.[1],
          element.hasAttribute('data-inline-task-id') ? 'unchecked' : '',
        ]
      : [element.firstChild ? '' : DRAWN_BOX.exec(classes)?.[1]];
  return states.map((state) => STATES.get(state ?? '')).find((state) => state !== undefined);
}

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
