import { CONSOLE_HEADER } from '@world/admin-api';
import axios, { type AxiosRequestConfig, isAxiosError } from 'axios';

const TIMEOUT_MS = 30_000;
const client = axios.create({ baseURL: '/admin', timeout: TIMEOUT_MS, headers: { [CONSOLE_HEADER]: '1' } });

export type Params = Record<string, string | number | boolean | undefined>;

export class ApiError extends Error {
  constructor(
    message: string,
    /** Absent if no gateway answered. */
    readonly status?: number,
    /** The field at fault. */
    readonly param?: string | null,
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
    if (!isAxiosError<{ error?: { message: string; param: string | null } }>(cause)) throw cause;
    // A proxy's own error page has no such envelope.
    const error = cause.response?.data?.error;
    if (error) throw new ApiError(error.message, cause.response?.status, error.param);
    throw new ApiError(`The gateway did not answer (${cause.message}).`);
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
