import { withDeadline } from '@world/common';
import type { Settings } from '@world/config';
import { notRun } from '@world/jobs';
import type { Store } from '@world/store';
import { failureOf, type SubcommandFactory } from '../worker';
import { type CommandRequest, type Submission, submissionOf } from './submission';

const TIMEOUT_MS = 30_000;

/** The submission of a command with the input that its `prepare` gives. A failure of that is the submission's fault. */
export async function prepared(
  request: CommandRequest,
  submission: Submission,
  subcommands: SubcommandFactory,
  settings: Settings,
  store: Store,
): Promise<Submission> {
  const { entry, invocation, wording = invocation } = submission;
  const late = () => new Error('Its input could not be read in time.');
  try {
    const input = await withDeadline({ timeoutMs: TIMEOUT_MS, late }, ({ signal }) => {
      // It has not been admitted yet, so it may only read.
      const { files } = subcommands.of({ ...invocation, effect: 'read' }, signal);
      return entry.command!.prepare!(wording.input, { agent: invocation.agent, files });
    });
    if (input === wording.input) return submission;
    const { command } = request;
    const changed = command.inner
      ? { ...command, inner: { ...command.inner, ...input } }
      : { ...command, ...input };
    return submissionOf({ ...request, command: changed }, settings, store);
  } catch (error) {
    const { message, hints = [] } = failureOf(error);
    const fault = { ...notRun(settings.redactor.hide(message)), hints: [...hints] };
    return { ...submission, keys: { request: submission.keys?.request }, fault };
  }
}
