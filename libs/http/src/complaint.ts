import { isRecord } from '@world/common';
import { parseJson } from './json';

/** What a service said about a failure. */
interface Complaint {
  message: string;
  /** Its type, code and parameter, joined. */
  codes: string;
}

/** Reads an error body, raw or parsed, in any of the shapes that vendors use. */
export function readComplaint(body: unknown): Complaint {
  if (typeof body === 'string') return readText(body);
  if (Array.isArray(body)) return readComplaint(body[0]);
  if (!isRecord(body)) return { message: '', codes: '' };

  const inner = readComplaint(body.error ?? body.message ?? body.detail ?? body.msg ?? body.errors);
  const detail = isRecord(body.details) && body.details.error_code;
  const codes = [body.type, body.code, detail, body.param, body.loc, inner.codes].flat();
  return {
    message: inner.message,
    codes: codes.filter((code) => code && typeof code === 'string').join(' '),
  };
}

function readText(text: string): Complaint {
  const parsed = parseJson(text);
  if (isRecord(parsed) || Array.isArray(parsed)) return readComplaint(parsed);
  // It is prose, or a proxy's error page.
  return { message: text.trimStart().startsWith('<') ? '' : text, codes: '' };
}
