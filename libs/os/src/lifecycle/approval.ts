import { DAY_MS } from '@world/common';
import type { Redactor } from '@world/common';
import { type Agent, PICTURE_TYPES, type Picture } from '@world/sdk';
import type { Catalogue } from '../catalogue';
import type { Contents } from '../worker';
import type { JobRecord } from './job-record';
import { describeInput } from './piped-input';

export const APPROVAL_EXPIRY_MS = DAY_MS;

/** A held command, as an operator is shown it. */
export interface Approval {
  id: string;
  agent: Agent;
  /** Exactly what will run. */
  command: string;
  preview?: string;
  createdAt: number;
  expiresAt: number;
}

export async function approvalOf(
  { invocation, createdAt }: JobRecord,
  catalogue: Catalogue,
  contents: Contents,
  redactor: Redactor,
): Promise<Approval> {
  const { id, agent, environment, action, input, line, stdin, review } = invocation;
  const entry = catalogue.find(invocation);
  const describe = async () =>
    stdin ? describeInput(stdin, contents) : entry?.command?.preview?.(input, agent);
  const preview =
    review?.preview ?? (await describe().catch((error: unknown) => `No preview: ${String(error)}`));
  return {
    id,
    agent,
    command: entry && !invocation.stages ? catalogue.lineOf({ environment, action, ...input }) : line,
    preview: preview && redactor.hide(String(preview)),
    createdAt,
    expiresAt: createdAt + APPROVAL_EXPIRY_MS,
  };
}

/** Rejects one that could hold a script, as an SVG or a `javascript:` address can. */
export async function pictureOf(
  { invocation }: JobRecord,
  catalogue: Catalogue,
): Promise<Picture | undefined> {
  const picture = await catalogue.find(invocation)?.command?.picture?.(invocation.input, invocation.agent);
  if (!picture) return undefined;
  if ('url' in picture ? /^https?:\/\//i.test(picture.url) : PICTURE_TYPES.includes(picture.type)) {
    return picture;
  }
  throw new Error('It is not a PNG, JPEG, GIF or WebP image, or the web address of one.');
}
