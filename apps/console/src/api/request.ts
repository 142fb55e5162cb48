import { CONSOLE_HEADER } from '@world/admin-api';
import axios, { type AxiosRequestConfig, isAxiosError } from 'axios';

const TIMEOUT_MS = 30_000;
/** What a proxy answers when no gateway does. */
const FROM_PROXY = [502, 504];
const client = axios.create({ baseURL: '/admin', timeout: TIMEOUT_MS, headers: { [CONSOLE_HEADER]: '1' } });

export type Params = Record<string, string | number | boolean | undefined>;

export class ApiError extends Error {
  constructor(
    message: string,
    /** Absent if no gateway answered. */
    readonly status?: number,
  ) {
    super(message);
  }
}

export async function request<Reply>(
  method: 'get' | 'post' | 'put' | 'patch' | 'delete',
  url: string,
  data?: unknown,
  config?: AxiosRequestConfig,
): Promise<Reply> {
  try {
    return (await client.request<Reply>({ method, url, data, ...config })).data;
  } catch (cause) {
    if (!isAxiosError<{ error?: { message: string } }>(cause)) throw cause;
    const { status, data } = cause.response ?? {};
    if (status && (data?.error || !FROM_PROXY.includes(status))) {
      throw new ApiError(data?.error?.message ?? `The request failed with the status ${status}.`, status);
    }
    throw new ApiError(
      `No gateway answered${method === 'get' ? '' : ', so this may or may not have been done'}.`,
    );
  }
}

/** Sends only the fields that were edited, so that the others keep their exact values, and a colleague's changes. */
export async function patchEdited(
  url: string,
  before: Record<string, unknown>,
  after: Record<string, unknown>,
): Promise<void> {
  const edited = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  if (edited.length > 0) await request('patch', url, Object.fromEntries(edited));
}

/** A path whose values stay one segment each, whatever they hold. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function withQuery(pathname: string, params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  return `${pathname}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
