import type { ProgramCall } from '@world/sdk';
import type { SecureFetch } from 'just-bash';
import type { MessagePort } from 'node:worker_threads';
import type { StreamName } from '../sandbox';
import { Peer } from './peer';
import type { HostCalls, ProgramExit, ThreadCalls } from './task';

const MESSAGE_BYTES = 64 * 1024;

/** A command's way from its thread to the `Host`. */
export class HostLink {
  private readonly host: Peer<HostCalls>;
  private readonly inputs = new Map<number, () => Uint8Array>();
  private lastRequestId = 0;

  constructor(port: MessagePort) {
    const calls: ThreadCalls = { stdinOf: (requestId) => this.inputs.get(requestId)?.() ?? new Uint8Array() };
    this.host = new Peer(port, calls);
  }

  readonly print = (stream: StreamName, bytes: Uint8Array): void => {
    for (let start = 0; start < bytes.length; start += MESSAGE_BYTES) {
      // A copy, since a view would be sent with all that it is a part of.
      this.host.tell('print', stream, new Uint8Array(bytes.subarray(start, start + MESSAGE_BYTES)));
    }
  };

  /** Waits until the bytes have been taken, so that a flood cannot run ahead of the reader. */
  readonly printInStep = (stream: StreamName, bytes: Uint8Array): Promise<void> =>
    this.host.call('print', stream, bytes);

  readonly fetch: SecureFetch = (url, { signal, headers, ...options } = {}) => {
    const request = { ...options, url, headers: [...new Headers(headers)] };
    return this.request(signal, (requestId) => this.host.call('fetch', requestId, request));
  };

  runProgram(
    call: Pick<ProgramCall, 'argv' | 'cwd'>,
    stdin: () => Uint8Array,
    signal?: AbortSignal,
  ): Promise<ProgramExit> {
    return this.request(signal, (requestId) => {
      this.inputs.set(requestId, stdin);
      return this.host.call('runProgram', requestId, call);
    });
  }

  private async request<Value>(
    signal: AbortSignal | undefined,
    start: (requestId: number) => Promise<Value>,
  ): Promise<Value> {
    const requestId = ++this.lastRequestId;
    const cancel = () => this.host.tell('cancel', requestId);
    signal?.addEventListener('abort', cancel);
    try {
      return await start(requestId);
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.inputs.delete(requestId);
    }
  }
}
