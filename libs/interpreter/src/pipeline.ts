import { endOfLine, matchAt, trim } from './characters';
import { type Draft, draftCommand, type Source } from './draft';
import type { Pipe, Stage, Templates } from './interpretation';
import type { Catalogue } from './names/catalogue';
import { findName } from './names/find-name';
import type { Naming } from './names/naming';
import { filtersAt, readPipedScript } from './shell/piped-script';
import { isProgram } from './shell/programs';
import type { Redirect } from './syntax/signs';
import { hasVariable } from './syntax/value';

const MOST_STAGES = 10;
const AFTER_PIPE = /[^\S\n]*(?:(?:\\\r?)?\n[^\S\n]*)?/y;
const WORLD = /world +/y;
const ONE_WAY = 'A line may have one < after its first command, and one > or >> after its last.';

interface FoundStage extends Pick<Stage, 'filter'> {
  naming: Naming;
  start: number;
}

/** Adds the redirects of a command, and all that it is piped into. */
export function withPipe(catalogue: Catalogue, first: Draft, source: Source): Draft {
  if (!first.args.signs) return first;
  const stages: Draft[] = [];
  let last = first;
  let { end } = first.args;
  let script: string | undefined;
  let problem: string | undefined;
  for (let next; (next = last.args.signs?.next) !== undefined;) {
    const at = next + matchAt(AFTER_PIPE, source.text, next)![0].length;
    const followsReads = [first, ...stages].every(({ spec }) => spec.effect === 'read');
    const stage =
      findStage(catalogue, source.text, at) ?? findFiltered(catalogue, source.text, at, followsReads);
    if (!stage) {
      ({ script, problem, end } = readPipedScript(source.text, at, source.startsCommand, followsReads));
      break;
    }
    const { naming, start, filter } = stage;
    last = {
      ...draftCommand(catalogue, naming.actions[0]!, naming, { ...source, start, isFed: true }),
      filter,
    };
    end = last.args.end;
    const { environment, action } = last.command;
    if (last.spec.text?.kind === 'command') {
      problem = `Put ${environment} ${action} at the start of the line.`;
    }
    if (stages.push(last) > MOST_STAGES) problem = `At most ${MOST_STAGES} commands may follow the first.`;
    if (problem) break;
  }

  const from = redirectsOf(first).find(({ sign }) => sign === '<');
  const to = script ? undefined : redirectsOf(last).find(({ sign }) => sign !== '<');
  const all = [first, ...stages];
  if (all.flatMap(redirectsOf).some((redirect) => redirect !== from && redirect !== to)) problem ??= ONE_WAY;
  if (!from && !to && !script && !problem && stages.length === 0) return first;

  if (problem) end = endOfLine(source.text, end);
  const pipe: Pipe = {
    ...(from && { from: from.path.text }),
    into: stages.map(stageOf),
    ...(script && { script }),
    ...(to && { to: { path: to.path.text, append: to.sign === '>>' } }),
  };
  const templates = templatesOf(first, stages, from, to);
  const command = {
    ...first.command,
    typed: trim(source.text.slice(source.start, end)),
    corrected: all.some((draft) => draft.command.corrected),
    pipe,
    ...(templates && { templates }),
  };
  return { ...first, command, args: { ...first.args, end, remark: last.args.remark }, stages, problem };
}

/** A stage is an OS command if it has both names. A guess at them is read too, so that the line can be offered. */
function findStage(catalogue: Catalogue, source: string, at: number): FoundStage | undefined {
  const start = at + (matchAt(WORLD, source, at)?.[0].length ?? 0);
  const naming = findName(catalogue, source, start);
  if (naming?.actions.length !== 1 || naming.missing || naming.doubt) return undefined;
  const [word] = matchAt(/\S{0,40}/y, source, start)!;
  return naming.certainty === 'guess' && isProgram(word) ? undefined : { naming, start };
}

/** An OS command after programs is a stage too. In a script it would ignore their output, if it has a text of its own. */
function findFiltered(
  catalogue: Catalogue,
  source: string,
  at: number,
  followsReads: boolean,
): FoundStage | undefined {
  for (const { filter, next } of filtersAt(source, at, followsReads)) {
    const stage = findStage(catalogue, source, next);
    if (stage && stage.naming.certainty !== 'guess') return { ...stage, filter };
  }
  return undefined;
}

function redirectsOf({ args }: Draft): Redirect[] {
  return args.signs?.redirects ?? [];
}

function stageOf({ command: { environment, action, text, flags, unparsed }, filter }: Draft): Stage {
  return {
    environment,
    action,
    text,
    flags,
    ...(unparsed !== undefined && { unparsed }),
    ...(filter && { filter }),
  };
}

function templatesOf(first: Draft, stages: Draft[], from?: Redirect, to?: Redirect): Templates | undefined {
  const { templates } = first.command;
  const into = stages.map(({ command }) => command.templates);
  if (!into.some(Boolean) && !hasVariable(from?.path) && !hasVariable(to?.path)) return templates;
  return { ...templates, pipe: { from: from?.path.template, into, to: to?.path.template } };
}
