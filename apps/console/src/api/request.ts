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
    const message = data?.error?.message ?? `The request failed: ${cause.message}.`;
    throw new ApiError(message, status && !FROM_PROXY.includes(status) ? status : undefined);
  }
}

/** A path whose values stay one segment each, whatever they hold. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function withQuery(pathname: string, params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  return `${pathname}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
