import { z } from 'zod';
import { LIMITS } from './limits';

/** What the script in a page says about its document. The page can forge it, so it is checked. */

const text = z.string().max(LIMITS.textLength);
const flag = z.boolean().optional();
const id = z.int();

const ROLES = [
  ...(['link', 'button', 'clickable', 'tab', 'menuitem', 'treeitem', 'option'] as const),
  ...(['checkbox', 'radio', 'switch', 'select', 'listbox', 'combobox', 'slider', 'file'] as const),
  ...(['textbox', 'password'] as const),
];
const STATES = [
  ...(['filled', 'checked', 'mixed', 'selected', 'pressed', 'expanded', 'collapsed', 'current'] as const),
  ...(['multiple', 'disabled', 'readonly', 'required', 'invalid'] as const),
];
const BOXES = [
  ...(['block', 'line', 'heading', 'list', 'item', 'table', 'row', 'cell', 'header', 'pre'] as const),
  ...(['main', 'nav', 'card', 'dialog', 'span', 'image', 'timer', 'target'] as const),
];

const controlData = z.object({
  /** Identifies the element within its document. */
  id,
  role: z.enum(ROLES),
  tag: text,
  inputType: text.optional(),
  /** The text of its `<label>`, or the caption of an `<input>` button. */
  caption: text.optional(),
  /** From ARIA. */
  name: text.optional(),
  placeholder: text.optional(),
  /** Its tooltip, or the text of its icon. */
  title: text.optional(),
  /** A guess from its markup. */
  hint: text.optional(),
  href: text.optional(),
  value: text.optional(),
  range: text.optional(),
  options: z.array(text).max(LIMITS.options).optional(),
  optionCount: id.optional(),
  states: z.array(z.enum(STATES)).max(STATES.length),
  problem: text.optional(),
  form: id.optional(),
  /** Where its form is sent, as `POST https://…`. */
  target: text.optional(),
  isEditable: flag,

  isHidden: flag,
  isFocused: flag,
  isInert: flag,
});

/** Any native field, seen or not. */
const fieldData = z.object({
  id,
  form: id.optional(),
  name: text,
  value: text,
  /** Of a value that was too long to send whole. */
  checksum: z.number().optional(),
  isPassword: flag,
  /** Its form would leave it out. */
  isUnsent: flag,
});

export type Role = (typeof ROLES)[number];
export type State = (typeof STATES)[number];
export type BoxKind = (typeof BOXES)[number];
export type ControlData = z.infer<typeof controlData>;
export type FieldData = z.infer<typeof fieldData>;

export interface BoxOf<Child> {
  kind: BoxKind;
  children: Child[];
  /** A heading's level, the first number of a list, or the columns that a cell spans. */
  number?: number;
  /** It looks like a hint or an error, which comes and goes while a form is filled. */
  isMessage?: boolean;
  isModal?: boolean;
}
export interface ControlNode {
  kind: 'control';
  data: ControlData;
  children: PageNode[];
}
export interface FrameNode {
  kind: 'frame';
  id: number;
  title: string;
  isInert?: boolean;
  isFocused?: boolean;
}
export type PageNode = string | BoxOf<PageNode> | ControlNode | FrameNode;

const children = z.custom<unknown[]>(Array.isArray);
const parent = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(BOXES), children, number: id.optional(), isMessage: flag, isModal: flag }),
  z.object({ kind: z.literal('control'), data: controlData, children }),
  z.object({ kind: z.literal('frame'), id, title: text, isInert: flag, isFocused: flag }),
]);

/** Level by level, so that no answer can nest without end. */
function parseNodes(nodes: unknown[], levels: number): PageNode[] {
  if (levels === 0) throw new RangeError('The nodes are nested too deeply.');
  return nodes.map((node) => {
    if (typeof node === 'string') return node;
    const parsed = parent.parse(node);
    return parsed.kind === 'frame'
      ? parsed
      : { ...parsed, children: parseNodes(parsed.children, levels - 1) };
  });
}

export const documentData = z.object({
  /** New for each document, and each time that one comes back from the back/forward cache. */
  id: text,
  title: text,
  // An element may make both a box and a control, and controls go on below the deepest box.
  nodes: children.transform((nodes) => parseNodes(nodes, LIMITS.boxDepth * 3)),
  fields: z.array(fieldData).max(LIMITS.controls),
  /** The limit that cut it short. */
  cutBy: z.enum(['nodes', 'characters', 'controls', 'depth']).optional(),
});

export type DocumentData = z.infer<typeof documentData>;
