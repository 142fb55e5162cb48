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
  private lastErrand = 0;

  constructor(port: MessagePort) {
    const calls: ThreadCalls = { stdinOf: (errand) => this.inputs.get(errand)?.() ?? new Uint8Array() };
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
    return this.errand(signal, (errand) => this.host.call('fetch', errand, request));
  };

  runProgram(
    call: Pick<ProgramCall, 'argv' | 'cwd'>,
    stdin: () => Uint8Array,
    signal?: AbortSignal,
  ): Promise<ProgramExit> {
    return this.errand(signal, (errand) => {
      this.inputs.set(errand, stdin);
      return this.host.call('runProgram', errand, call);
    });
  }

  private async errand<Value>(
    signal: AbortSignal | undefined,
    start: (errand: number) => Promise<Value>,
  ): Promise<Value> {
    const errand = ++this.lastErrand;
    const cancel = () => this.host.tell('cancel', errand);
    signal?.addEventListener('abort', cancel);
    try {
      return await start(errand);
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.inputs.delete(errand);
    }
  }
}
