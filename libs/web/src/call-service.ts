import { networkError, type Vendor, vendorError } from '@world/llm';
import type { AxiosRequestConfig } from 'axios';
import { withDeadline } from './deadline';
import { tooLarge } from './fetch/site-failures';

export interface Limits {
  timeoutMs: number;
  maxBytes: number;
  signal?: AbortSignal;
}

export interface ServiceReply {
  status: number;
  headers: Record<string, unknown>;
  body: Buffer;
}

/** One request, never retried, to a service that the operator chose, so no address guard applies. Any status is a reply. */
export async function callService(
  vendor: Vendor,
  request: AxiosRequestConfig,
  limits: Limits,
): Promise<ServiceReply> {
  const { client } = await import('./service-client.js');
  return withDeadline({ ...limits, late: () => vendorError(vendor, 'timeout') }, async (signal) => {
    try {
      const reply = await client.request<Buffer>({ ...request, maxContentLength: limits.maxBytes, signal });
      return { status: reply.status, headers: reply.headers, body: reply.data };
    } catch (error) {
      const isTooLarge = (error as Error).message.startsWith('maxContentLength');
      throw isTooLarge ? tooLarge(limits.maxBytes) : networkError(vendor, error);
    }
  });
}
