import type { ControlData, Role, State } from '../scripts/page-data';

export type { Role, State };
export type Use = 'click' | 'fill' | 'select' | 'upload';

/** Something on a page that can be acted on. Its text has passed through `hide`. */
export interface Control {
  ref: string;
  role: Role;
  label: string;
  /** How the snapshot's text shows it, such as `[e5 checkbox "Remember me" checked]`. */
  mark: string;
  /** The mark without its value and states, which an action makes out of date. */
  name: string;
  /** The element's name, such as `input`. */
  tag: string;
  inputType?: string;
  href?: string;
  states: readonly State[];
  isPassword: boolean;
  isDisabled: boolean;
  /** It takes typed text. */
  isEditable: boolean;
  /** It is a native field that is out of sight, so a click must go to its label. */
  isHidden: boolean;
}

const TOGGLES: Role[] = ['checkbox', 'radio', 'switch'];
const FIELDS: Role[] = ['textbox', 'password', 'select', 'combobox', 'listbox', 'slider', 'file'];

export const isToggle = ({ role }: ControlData) => TOGGLES.includes(role);
/** It holds a value, and takes its label from outside itself. */
export const isField = ({ role }: ControlData) => FIELDS.includes(role);

/** The words on a list that a script draws, which are often its only name. */
export const wordsOfDropdown = ({ role, isEditable, value }: ControlData) =>
  role === 'combobox' && !isEditable ? value : undefined;

/** A link that leads somewhere by itself, and is not just a hook for a script. */
export const hasRealHref = ({ href }: ControlData) => !!href && !/^javascript:|#!?$/i.test(href);

/** 2 for a control that is made for the use, 1 for one that may serve, and 0 for one that cannot. */
export function fitness(data: ControlData, use: Use): number {
  const { role, isEditable } = data;
  switch (use) {
    case 'click':
      if (role === 'select' && data.isHidden) return 0;
      return isField(data) ? 1 : 2;
    case 'fill':
      return isEditable || role === 'slider' ? 2 : Number(role === 'textbox' || role === 'combobox');
    case 'select':
      return role === 'select' ? 2 : Number(role === 'listbox' || role === 'combobox');
    case 'upload':
      // A button may open the file chooser.
      return role === 'file' ? 2 : Number(role === 'button' || role === 'clickable' || role === 'link');
  }
}
