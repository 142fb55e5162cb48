import { type Vendor, vendorError } from '@world/llm';
import { callService } from '@world/web';
import type { ZodType } from 'zod';

const MOST_BYTES = 32 * 1024 * 1024;
/** For a request that its signal alone should end. No command may run this long. */
const LONGEST_MS = 7_200_000;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|[\d.eE+-]+/gs;

export interface VendorRequest {
  method: 'GET' | 'POST' | 'DELETE';
  url: string;
  headers?: Record<string, string>;
  /** A `FormData` is sent as such, and anything else as JSON. */
  body?: object;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface VendorReply {
  status: number;
  headers: Record<string, unknown>;
  body: string;
}

/** One exchange, whose reply is text. It gives any status, and fails only if no whole reply came. */
export async function send(
  vendor: Vendor,
  { body, timeoutMs = LONGEST_MS, signal, ...request }: VendorRequest,
): Promise<VendorReply> {
  const limits = { timeoutMs, maxBytes: MOST_BYTES, signal };
  const reply = await callService(vendor, { ...request, data: body }, limits);
  return { ...reply, body: new TextDecoder().decode(reply.body) };
}

/** Nothing if it is not JSON. Whole numbers too long to be held exactly, such as ids, come as strings. */
export function parseJson(text: string): unknown {
  const keepDigits = (token: string) => (/^\d{16,}$/.test(token) ? `"${token}"` : token);
  try {
    return JSON.parse(/[:,[]\s*\d{16}/.test(text) ? text.replace(STRING_OR_NUMBER, keepDigits) : text);
  } catch {
    return undefined;
  }
}

export function requireShape<Shape>(vendor: Vendor, shape: ZodType<Shape>, json: unknown): Shape {
  const parsed = shape.safeParse(json);
  if (!parsed.success) throw vendorError(vendor, 'malformed');
  return parsed.data;
}
