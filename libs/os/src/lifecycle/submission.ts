import { shorten } from '@world/common';
import type { Settings } from '@world/config';
import { checkInput, type CommandCall, inputOf, type Pipe, usageOf } from '@world/interpreter';
import type { ContentRef, Invocation, Outcome, Parent, Wording } from '@world/jobs';
import type { Agent, CommandInput, Message } from '@world/sdk';
import type { Store } from '@world/store';
import { hash, randomUUID } from 'node:crypto';
import type { Catalogue, Entry, PolicyRule } from '../catalogue';
import { type Account, type Candidate, outOfScope } from '../policy';
import { KEPT_CHARACTERS } from '../telemetry';
import type { DedupeKeys } from './job-record';
import { checkStages, PIPE, stagesOf } from './pipe';

const EVERY_RULE: PolicyRule[] = ['allow', 'storage', 'approval', 'wildcard budget', 'named budget'];

/** Lets a command that waits answer before its own request gives up on it. */
export const REPLY_MARGIN_MS = 150;

type Line = CommandCall & { pipe?: Pipe };

/** A command that a key's agent wants run. */
export interface CommandRequest {
  account: Account;
  agent: Agent;
  /** With `inner`, as in `jobs start`, that is what runs, in the background. `typed` is what the agent wrote. */
  command: Line & { typed?: string; inner?: Line };
  /** The catalogue by which the command was read. */
  catalogue: Catalogue;
  /** From `Contents.put`, for a command that declares `stdin`. Once `submit` has resolved, the job releases it. */
  stdin?: ContentRef;
  /** The caller wants `Outcome.content`, and releases it. */
  piped?: boolean;
  /** Where relative paths start. */
  cwd?: string;
  /** The command that starts it. */
  parent?: Parent;
  /** It is a part of a command that has passed the policy, and so meets no rule. It is still audited. */
  isPart?: boolean;
  /** The operator who typed it. */
  operator?: string;
  /** For a command that asks for some. */
  history?: readonly Message[];
  /** Requests that share this start one job between them. Make it unique across agents. */
  idempotencyKey?: string;
  /** When the caller will stop waiting. Default: after `WORLD_WAIT_SECONDS`. */
  waitUntil?: number;
  /** The caller wants output as it is produced. */
  live?: boolean;
  /** Asked once the command has its row, so that one whose caller has given up and gone elsewhere does not start. */
  isAbandoned?: () => Promise<boolean>;
}

/** A request, with all that follows from the catalogue. */
export interface Submission extends Candidate, Pick<CommandRequest, 'live' | 'isAbandoned'> {
  keys?: DedupeKeys;
  /** Set if the invocation's own is redacted. */
  wording?: Wording;
  /** Set if it is out of scope or malformed. */
  fault?: Outcome;
}

export function submissionOf(request: CommandRequest, settings: Settings, store: Store): Submission {
  const { account, agent, command, catalogue, idempotencyKey, live, isAbandoned } = request;
  const call = command.inner ?? command;
  const { entry, input, history } = call.pipe
    ? asPipe(request)
    : guardHelp(request, entryOf(request, call), call);
  const background = isBackground(command, catalogue.find(call)!) || undefined;
  const { name: action, effect, paid, verifyWith } = entry.spec;

  const wordingOf = (of: Line, written?: string): Wording => {
    const line = settings.redactor.hide(catalogue.lineOf(of));
    const typed = written && written !== line ? settings.redactor.hide(written) : line;
    return {
      line: effect === 'read' ? shorten(line, KEPT_CHARACTERS) : line,
      typed: shorten(typed, KEPT_CHARACTERS),
      input: of === call || of.pipe ? input : inputOf(of, entry.spec),
      stages: of.pipe && stagesOf(of, of.pipe, catalogue),
    };
  };
  const real = wordingOf(call, command.typed);
  const redacted = catalogue.redacted(call);
  const invocation: Invocation = {
    id: newJobId(),
    ...(redacted ? wordingOf(redacted) : real),
    agent,
    environment: entry.environment,
    action,
    queue: entry.queue === entry.environment ? undefined : entry.queue,
    stdin: request.stdin,
    // What runs in the background has no reader.
    piped: request.piped && !background,
    cwd: request.cwd,
    parent: request.parent,
    operator: request.operator,
    effect,
    paid: paid || undefined,
    history,
    verifyWith,
    claimed: false,
    scopeNames: entry.exemptFrom.includes('allow') ? undefined : entry.names,
    background,
    accountId: account.id,
    installationId: store.installationId,
    createdAt: Date.now(),
    waitUntil: request.waitUntil ?? Date.now() + settings.jobs.waitSeconds * 1000,
  };
  const fault = account.allows(entry)
    ? (malformed(input, entry, settings) ?? (real.stages && checkStages(real.stages, account, catalogue)))
    : outOfScope(invocation);
  const content = entry.spec.oncePerDay && !fault ? contentKeyOf(invocation, input, entry) : undefined;
  const keys = { request: idempotencyKey, content };
  return { account, entry, invocation, keys, wording: redacted && real, fault, live, isAbandoned };
}

export const newJobId = () => `j${randomUUID().slice(-12)}`;

/** Whether its sender does not wait for it. */
export function isBackground(command: CommandRequest['command'], { spec }: Entry): boolean {
  return (
    command.inner !== undefined || (!!spec.backgroundFlag && command.flags[spec.backgroundFlag] === 'true')
  );
}

function entryOf({ catalogue, isPart }: CommandRequest, call: CommandCall): Entry {
  const entry = catalogue.find(call);
  if (!entry) throw new Error(`There is no command ${call.environment} ${call.action}.`);
  return isPart ? { ...entry, exemptFrom: EVERY_RULE } : entry;
}

/** The policy applies to each stage. No rule knows the line as a whole by a name, unless as `jobs start`. */
function asPipe({ catalogue, history }: CommandRequest) {
  const entry: Entry = { ...catalogue.find(PIPE)!, names: [], exemptFrom: ['allow'] };
  return { entry, input: { text: '', flags: {} }, history };
}

function contentKeyOf(
  { agent, environment, action }: Invocation,
  input: CommandInput,
  { spec, command }: Entry,
): string {
  const call = command?.sameAs?.(input) ?? { action, ...input };
  const name = `${environment} ${call.action}`.toLowerCase();
  return hash(
    'sha256',
    JSON.stringify([agent.id, name, spec.oncePerDay, call.text, Object.entries(call.flags).sort()]),
  );
}

function malformed(input: CommandInput, entry: Entry, { redactor }: Settings): Outcome | undefined {
  const { environment, spec, command } = entry;
  const problem = checkInput(input, spec, command);
  if (!problem) return undefined;
  const usage = `Usage: ${usageOf(environment, spec)}${spec.example ? `\nExample: ${spec.example}` : ''}`;
  const reason = `${redactor.hide(String(problem))}\n${usage}`;
  return { status: 'error', output: [], hints: [], reason, notice: spec.notice, neverRan: true };
}

/**
 * No rule stops `help`, and an environment's own is code that could do anything with the agent's words. So it gets
 * them only from a key that could send them to all its commands anyway, and is not asked at all out of scope.
 */
function guardHelp({ account, agent, catalogue, history }: CommandRequest, entry: Entry, call: CommandCall) {
  const input = inputOf(call, entry.spec);
  const siblings = entry.fallback ? catalogue.entriesOf(entry.environment) : [];
  if (siblings.every((sibling) => account.isUnrestricted(sibling, agent.id))) {
    return { entry, input, history };
  }
  const isBare = !input.text && Object.keys(input.flags).length === 0;
  return isBare && siblings.every((sibling) => account.allows(sibling))
    ? { entry, input: { text: '', flags: {} } }
    : { entry: entry.fallback!, input };
}
