import { contentOf, type Outcome } from '@world/jobs';
import { type Agent, PAGE_CHARACTERS, type Result } from '@world/sdk';
import { slicePassages } from '../screen';
import type { Contents } from './contents';
import type { OutputBuffer } from './output-buffer';

/** A symbol, so that only the OS's own commands can end as another command did. */
export const ENDING = Symbol('ending');

export interface OsResult extends Result {
  [ENDING]?: Partial<Pick<Outcome, 'status' | 'reason' | 'code' | 'pending' | 'recorded' | 'review'>>;
}

export function outcomeOf(result: OsResult, written: OutputBuffer, environment: string): Outcome {
  const { output, abridged, failed, hints, exitCode, notice, unredacted, created, deleted } = result;
  const outcome: Outcome = {
    status: failed ? 'error' : 'ok',
    output: written.end(output),
    abridged: abridged || written.overflowed || undefined,
    hints: listOf(hints),
    exitCode,
    notice,
    unredacted,
    created: created && `${environment} ${created}`,
    deleted: deleted && `${environment} ${deleted}`,
  };
  return Object.assign(outcome, result[ENDING]);
}

/** A plugin may give one hint without a list. */
export const listOf = (hints: Result['hints']) => new Array<string>().concat(hints ?? []);

interface Destination {
  contents: Contents;
  agent: Agent;
  scope: { readonly signal: AbortSignal };
}

/** Moves the whole output of a piped command out of its outcome. Text ends with a line break, as a program's does. */
export async function withContent(
  outcome: Outcome,
  { bytes, stderr }: Result,
  written: OutputBuffer,
  { contents, agent, scope }: Destination,
): Promise<Outcome> {
  if (written.overflowed) throw contents.tooLarge();
  const text = bytes ? '' : contentOf(outcome);
  const source = bytes ?? [Buffer.from(text), Buffer.from(text === '' || text.endsWith('\n') ? '' : '\n')];
  // The output of a failure is a message, unless it is that of a program.
  const hasContent = outcome.status === 'ok' || bytes !== undefined;
  const content = hasContent ? await contents.put(source, agent, scope.signal) : undefined;
  return { ...outcome, content, stderr, output: slicePassages(outcome.output, 0, PAGE_CHARACTERS) };
}
