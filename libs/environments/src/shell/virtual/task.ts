import { MB } from '@world/common';
import type { ProgramCall } from '@world/sdk';
import type { SecureFetch } from 'just-bash';
import type { MessagePort } from 'node:worker_threads';
import type { Execution, StreamName } from '../sandbox';

/** Whatever one step of a command reads or prints is held in memory. */
export const MAX_TEXT_BYTES = 64 * MB;

export function tooLarge(what: string): Error {
  return new Error(`${what} is over ${MAX_TEXT_BYTES / MB} MB, the most that the virtual sandbox can hold.`);
}

/** One command, as its thread gets it. */
export interface Task extends Execution {
  /** Paths in the workspace that may be neither read nor changed. */
  hidden: string[];
  reach: 'nothing' | 'listed hosts' | 'anything';
  memoryBytes: number;
  scratchBytes: number;
  stdin?: Uint8Array;
  port: MessagePort;
}

export type FetchRequest = Omit<NonNullable<Parameters<SecureFetch>[1]>, 'signal' | 'headers'> & {
  url: string;
  headers: [string, string][];
};
export type FetchResult = Awaited<ReturnType<SecureFetch>>;

export interface ProgramExit {
  exitCode: number;
  stdout: Uint8Array;
  stderr: string;
}

/** What the main thread does for a command's thread. The thread numbers its requests, so that it can cancel them. */
export interface HostCalls {
  print(stream: StreamName, bytes: Uint8Array): void;
  runProgram(requestId: number, call: Pick<ProgramCall, 'argv' | 'cwd'>): Promise<ProgramExit>;
  fetch(requestId: number, request: FetchRequest): Promise<FetchResult>;
  cancel(requestId: number): void;
}

export interface ThreadCalls {
  /** The input of a program that is running. */
  stdinOf(requestId: number): Uint8Array;
}
