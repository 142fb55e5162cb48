import type { DomElement } from './dom';

/** Gives an element's Markdown, from that of its content. */
export type Rule = (content: string, element: DomElement) => string;
/** By tag. Turndown's own rules see to the rest. */
export type Rules = Record<string, Rule>;
