import { networkError, type Vendor, vendorError } from '@world/llm';
import axios from 'axios';
import type { ZodType } from 'zod';

const MOST_BYTES = 32 * 1024 * 1024;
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

/** One exchange, never retried or redirected. It gives any status, and fails only if no whole reply came. */
export async function send(
  vendor: Vendor,
  { body, timeoutMs, ...request }: VendorRequest,
): Promise<VendorReply> {
  const deadline = new AbortController();
  const timer = timeoutMs && setTimeout(() => deadline.abort(), timeoutMs);
  try {
    const { status, headers, data } = await axios.request<string>({
      ...request,
      data: body,
      signal: request.signal ? AbortSignal.any([request.signal, deadline.signal]) : deadline.signal,
      responseType: 'text',
      validateStatus: null,
      maxRedirects: 0,
      maxContentLength: MOST_BYTES,
      proxy: false,
    });
    return { status, headers, body: data };
  } catch (error) {
    request.signal?.throwIfAborted();
    throw deadline.signal.aborted ? vendorError(vendor, 'timeout') : networkError(vendor, error);
  } finally {
    clearTimeout(timer);
  }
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
