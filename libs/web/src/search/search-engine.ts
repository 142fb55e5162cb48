import { isRecord } from '@world/common';
import { parseJson, type Vendor, vendorError } from '@world/http';
import type { Limits } from '../limits';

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
type Loose = Record<string, unknown>;

export function parseReply(vendor: Vendor, body: string): Loose {
  const reply = parseJson(body);
  if (!isRecord(reply)) throw vendorError(vendor, 'malformed');
  return reply;
}

/** The objects in a field that may hold one, several or none. */
export function objectsIn(value: unknown): Loose[] {
  return [value].flat().filter(isRecord);
}

/** Joins those of the values that are text or numbers. */
export function joinText(separator: string, ...values: unknown[]): string {
  return values
    .filter((value) => typeof value === 'number' || (typeof value === 'string' && value))
    .join(separator);
}

export const asText = (value: unknown): string => joinText('', value);
