import { MB, unicodeDecoderFor } from '@world/common';
import { Parser } from 'htmlparser2';
import { damaged, tooMuch } from './office-error';

const CHUNK_BYTES = MB;
const MAX_DEPTH = 200;
/** These two limit what is in memory at once. An element that a handler has taken no longer counts. */
const MAX_ELEMENTS = 1_000_000;
const MAX_CHARACTERS = 20_000_000;

/** An element. Office XML never mixes text with child elements. */
export interface Xml {
  /** As written, such as `w:p`. */
  tag: string;
  /** Without the prefix, which each program chooses for itself. */
  name: string;
  attributes: Record<string, string>;
  children: Xml[];
  text: string;
}

/** By element name, a function that gets each such element once it is complete. The tree drops it, and so stays small. */
export type Handlers = Record<string, (element: Xml) => void>;

export function element(
  tag: string,
  attributes: Xml['attributes'] = {},
  children: Xml[] = [],
  text = '',
): Xml {
  return { tag, name: tag.slice(tag.indexOf(':') + 1), attributes, children, text };
}

/** Gives the root. Entities that a document type declares are not expanded. */
export function parseXml(bytes: Buffer, handlers: Handlers = {}): Xml {
  const handlerOf = new Map(Object.entries(handlers));
  const open = [{ node: element(''), elements: 0, characters: 0 }];
  let [elements, characters, lastOpenEnd] = [0, 0, -1];
  const count = (length: number) => {
    if ((characters += length) > MAX_CHARACTERS) throw tooMuch(MAX_CHARACTERS, 'characters in one part');
  };
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (open.push({ node: element(tag, attributes), elements, characters }) > MAX_DEPTH) {
          throw damaged('its XML is nested too deeply');
        }
        if (++elements > MAX_ELEMENTS) throw tooMuch(MAX_ELEMENTS, 'XML elements in one part');
        for (const name in attributes) count(attributes[name]!.length);
        lastOpenEnd = parser.endIndex;
      },
      ontext(text) {
        count(text.length);
        open.at(-1)!.node.text += text;
      },
      onclosetag(_tag, isImplied) {
        if (isImplied && parser.endIndex !== lastOpenEnd) throw damaged('its XML is broken');
        const before = open.pop()!;
        const { node } = before;
        const take = handlerOf.get(node.name);
        if (!take) return void open.at(-1)!.node.children.push(node);
        take(node);
        ({ elements, characters } = before);
      },
    },
    { xmlMode: true },
  );
  const decoder = unicodeDecoderFor(bytes);
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true }));
  }
  const root = open[0]!.node.children[0];
  if (!root) throw damaged('its XML is broken');
  return root;
}

export function toXml({ tag, attributes, children, text }: Xml): string {
  const escape = (value: string) => value.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${escape(value)}"`);
  return `<${tag}${pairs.join('')}>${children.length > 0 ? children.map(toXml).join('') : escape(text)}</${tag}>`;
}

/** The first element down a path of names. */
export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  return path.reduce((node, step) => node?.children.find(({ name }) => name === step), parent);
}

export function childrenOf(parent: Xml | undefined, name: string): Xml[] {
  return parent?.children.filter((node) => node.name === name) ?? [];
}

/** The outermost elements of that name, in order. */
export function descendants(parent: Xml | undefined, name: string): Xml[] {
  return parent?.children.flatMap((node) => (node.name === name ? [node] : descendants(node, name))) ?? [];
}

/** An attribute that has a prefix, such as `w:val` or `r:id`. */
export function prefixed(node: Xml | undefined, name: string): string | undefined {
  for (const key in node?.attributes) if (key.endsWith(`:${name}`)) return node.attributes[key];
}

/** The setting that an element such as `<w:ilvl w:val="2"/>` holds. */
export function valueAt(parent: Xml | undefined, ...path: string[]): string | undefined {
  const node = child(parent, ...path);
  return node?.attributes.val ?? prefixed(node, 'val');
}

export const isOn = (flag: string | undefined): boolean => flag === '1' || flag === 'true';

/** The text of all the runs in an element. */
export function runText(parent: Xml | undefined): string {
  return descendants(parent, 't')
    .map(({ text }) => text)
    .join('');
}
