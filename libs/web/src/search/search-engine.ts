import { type Vendor, vendorError } from '@world/llm';
import type { Limits } from '../call-service';

export interface Hit {
  title?: string;
  url?: string;
  snippet?: string;
}

export interface Findings {
  /** Answer boxes and knowledge panels. */
  answers: Hit[];
  results: Hit[];
}

export interface SearchEngine {
  search(query: string, limits: Limits): Promise<Findings>;
  /** Says how the service is, or fails. It spends nothing. */
  probe(limits: Limits): Promise<string>;
}

/** An object from outside, any field of which may be absent or of another type. */
export type Loose = Record<string, unknown>;

const isObject = (value: unknown): value is Loose =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function parseReply(vendor: Vendor, body: Buffer): Loose {
  try {
    const reply: unknown = JSON.parse(body.toString());
    if (isObject(reply)) return reply;
  } catch {
    // Reported below, as JSON of the wrong shape is.
  }
  throw vendorError(vendor, 'malformed');
}

/** The objects in a field that may hold one, several or none. */
export function objectsIn(value: unknown): Loose[] {
  return [value].flat().filter(isObject);
}

/** Joins those of the values that are text or numbers. */
export function joinText(separator: string, ...values: unknown[]): string {
  return values
    .filter((value) => typeof value === 'number' || (typeof value === 'string' && value))
    .join(separator);
}

export const asText = (value: unknown): string => joinText('', value);
