import type { ControlData, Role, State } from '../../page-data';
import type { Dom } from '../dom';
import type { Hooks } from '../hooks';
import type { Captions } from './captions';
import type { Fields } from './fields';
import type { Names } from './names';
import type { Visibility } from './visibility';

export type Controls = ReturnType<typeof createControls>;

interface Parts {
  dom: Dom;
  hooks: Hooks;
  visibility: Visibility;
  names: Names;
  captions: Captions;
  fields: Fields;
}

/** Which elements say that they are controls, and what there is to tell about one. */
export function createControls({ dom, hooks, visibility, names, captions, fields }: Parts) {
  const SAME = [
    'link',
    'button',
    'tab',
    'menuitem',
    'treeitem',
    'option',
    'checkbox',
    'radio',
    'switch',
  ] as const;
  const ARIA_ROLES = new dom.Map<string, Role>([
    ...[...SAME, 'listbox' as const, 'combobox' as const, 'slider' as const].map(
      (role) => [role, role] as const,
    ),
    ...['textbox', 'searchbox', 'spinbutton'].map((role) => [role, 'textbox'] as const),
    ['menuitemcheckbox', 'checkbox'],
    ['menuitemradio', 'radio'],
  ]);
  const INPUT_ROLES = new dom.Map<string, Role>([
    ...['submit', 'reset', 'button', 'image'].map((type) => [type, 'button'] as const),
    ...(['checkbox', 'radio', 'file'] as const).map((type) => [type, type] as const),
    ['range', 'slider'],
  ]);
  const STATES: [State, string][] = [
    ['checked', 'input:checked, [aria-checked=true]:not(input), .checked:not(input, [aria-checked])'],
    ['mixed', '[type=checkbox]:indeterminate, [aria-checked=mixed]'],
    ['selected', '[aria-selected=true]'],
    ['pressed', '[aria-pressed=true]'],
    ['expanded', '[aria-expanded=true], details[open] > summary'],
    ['collapsed', '[aria-expanded=false]:not([role=combobox]), details:not([open]) > summary'],
    ['current', '[aria-current]:not([aria-current=false], [aria-current=""])'],
    ['multiple', 'select[multiple], input[multiple], [aria-multiselectable=true]'],
    ['disabled', ':disabled, [aria-disabled=true], [aria-disabled=true] *'],
    ['readonly', 'input[readonly], textarea[readonly], [aria-readonly=true]'],
    ['required', ':required, [aria-required=true]'],
  ];

  function isEditor(element: Element): element is HTMLElement {
    const mayBe = element.hasAttribute('contenteditable') || dom.is(element, 'body');
    return mayBe && (element as HTMLElement).isContentEditable;
  }

  function roleOf(element: Element): Role | undefined {
    const declared = ARIA_ROLES.get(dom.attribute(element, 'role').split(' ')[0]!);
    if (dom.is(element, 'select')) return 'select';
    if (fields.isField(element) || isEditor(element)) {
      const native = fields.isField(element) ? INPUT_ROLES.get(element.type) : undefined;
      if (native) return native === 'checkbox' && declared === 'switch' ? declared : native;
      if (hooks.isPassword(element)) return 'password';
      return declared === 'combobox' ? declared : 'textbox';
    }
    if (declared) return declared;
    // Some libraries give a menu's role to the button that opens it.
    if (element.matches('button, details > summary, [role=menu][aria-haspopup]')) return 'button';
    return element.matches(':any-link') ? 'link' : undefined;
  }

  function detailsOf(element: Element, role: Role): Partial<ControlData> {
    const own = (name: string) => dom.attribute(element, name);
    if (dom.is(element, 'input') && role === 'button') {
      const usual = element.type === 'button' ? '' : element.type === 'reset' ? 'Reset' : 'Submit';
      return {
        caption: own('alt') || own('value') || (names.ariaName(element) || own('title') ? '' : usual),
      };
    }
    const [least, most] = [own('aria-valuemin') || own('min'), own('aria-valuemax') || own('max')];
    const range = role === 'slider' ? dom.cut(`${least || 0} to ${most || 100}`) : undefined;
    if (fields.isField(element)) return { ...fields.detailsOf(element), range };
    if (isEditor(element)) {
      return { isEditable: true, value: role === 'password' ? undefined : dom.cut(element.innerText.trim()) };
    }
    const isList = (part: Element) => part.matches('[role=listbox], [role=menu], [role=option]');
    const showsValue = role === 'combobox' || role === 'textbox';
    const value =
      own('aria-valuetext') ||
      own('aria-valuenow') ||
      (showsValue && visibility.wordsOf(element, { leavesOut: isList }).text);
    return { value: value || undefined, range };
  }

  function dataOf(element: Element, role: Role, hasWords: boolean): ControlData {
    const own = (name: string) => dom.attribute(element, name);
    const details = detailsOf(element, role);
    const states = STATES.filter(([, selector]) => element.matches(selector)).map(([state]) => state);
    if (role === 'password' && ((element as HTMLInputElement).value || element.textContent)) {
      states.unshift('filled');
    }
    if (details.problem !== undefined || own('aria-invalid') === 'true') states.push('invalid');
    const caption = captions.captionOf(element).text;
    const needsLabel = !hasWords && role !== 'listbox' && !isEditor(element);
    return {
      id: dom.idOf(element),
      role,
      tag: dom.cut(element.localName),
      inputType: dom.is(element, 'input') ? element.type : undefined,
      caption: caption || undefined,
      name: names.ariaName(element) || (caption ? '' : captions.spokenLabelOf(element)) || undefined,
      placeholder: own('placeholder') || own('aria-placeholder') || own('data-placeholder') || undefined,
      title: (needsLabel ? names.titleOf(element) : own('title')) || undefined,
      hint: hasWords ? undefined : names.hintOf(element),
      href: element.matches(':any-link') ? dom.addressOf(own('href'), element) : undefined,
      states,

      ...fields.formOf(element),
      ...details,
    };
  }

  return {
    roleOf,
    dataOf,
    /** What is inside it is its value, and not text of the page. */
    holdsValue: (element: Element, role: Role) =>
      fields.isField(element) ||
      isEditor(element) ||
      (/^(?:combobox|textbox|slider)$/.test(role) && !element.querySelector('input, [role=option]')),
  };
}
