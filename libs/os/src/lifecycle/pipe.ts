import type { CommandCall, Pipe } from '@world/interpreter';
import { type Invocation, notRun, type Outcome } from '@world/jobs';
import type { Catalogue } from '../catalogue';
import { type Account, outOfScope } from '../policy';
import { takesInput } from './piped-input';

/** The hidden command that runs the stages of a line. */
export const PIPE = { environment: 'shell.pipes', action: 'run' } as const;

/** The commands that a line with pipes or redirects stands for, in order. */
export function stagesOf(
  first: CommandCall,
  pipe: Pipe,
  catalogue: Catalogue,
): NonNullable<Invocation['stages']> {
  const { from, into, script, to } = pipe;
  const inShell = (text?: string) =>
    text !== undefined && { environment: 'shell', action: 'run', text, flags: {} };
  const stages = [
    from !== undefined &&
      catalogue.fileCall('read', from, catalogue.find(first)?.spec.stdin ? { raw: 'true' } : {}),
    first,
    ...into.flatMap((stage) => [inShell(stage.filter), stage]),
    inShell(script),
    to && catalogue.fileCall('write', to.path, to.append ? { append: 'true' } : {}),
  ];
  // Without what the interpreter has added, since they are stored.
  return stages
    .filter((stage): stage is CommandCall => Boolean(stage))
    .map(({ environment, action, text, flags, unparsed }) => ({
      environment,
      action,
      text,
      flags,
      unparsed,
      effect: catalogue.find({ environment, action })?.spec.effect,
    }));
}

/** What is sure to stop a later stage, so that no earlier one runs in vain. */
export function checkStages(
  stages: CommandCall[],
  account: Account,
  catalogue: Catalogue,
): Outcome | undefined {
  for (const [index, stage] of stages.entries()) {
    const entry = catalogue.find(stage);
    if (!entry) return notRun(`This line needs the ${stage.environment} environment, which is switched off.`);
    if (!account.allows(entry)) return outOfScope(stage);
    if (index > 0 && !takesInput(stage, entry.spec)) {
      return notRun(`${stage.environment} ${stage.action} has no place for input here.`);
    }
  }
  return undefined;
}
