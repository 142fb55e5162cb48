import { httpError, readComplaint, type Vendor, VendorError, vendorError } from '@world/http';

/** The status that an error would have had, had it not come inside a 200. */
const STATUS_BY_CODE: [RegExp, number][] = [
  [/rate.?limit/, 429],
  [/authentication|api_key/, 401],
  [/invalid_request|not_found|context_length|content_filter/, 400],
];

/** Names an error that the vendor reported inside a successful response. */
export function reportedError(vendor: Vendor, error: unknown): VendorError {
  const { code } = (error ?? {}) as { code?: unknown };
  const { codes, message } = readComplaint(error);
  const status = Number(code) >= 400 ? Number(code) : STATUS_BY_CODE.find(([name]) => name.test(codes))?.[1];
  const { fault } = httpError(vendor, { status: status ?? 500, body: error });
  return vendorError(vendor, fault, { said: message });
}

/** Whether a call that failed before any answer came is known to have cost nothing. A cancelled one is not. */
export function wasFree(error: unknown): boolean {
  if (!(error instanceof VendorError)) return false;
  return error.status !== undefined || !['timeout', 'cut', 'malformed'].includes(error.fault);
}
