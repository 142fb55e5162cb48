import type { CommandSpec } from '@world/sdk';
import { trim } from './characters';
import { formatLine, formatWithVariables } from './format';
import type { CommandCall, ParsedCommand, Templates } from './interpretation';
import { type Action, type Catalogue, HELP } from './names/catalogue';
import type { Naming } from './names/naming';
import type { ScriptContext } from './shell/script';
import { readScriptArguments } from './shell/script-arguments';
import { ArgumentReader } from './syntax/argument-reader';
import { type Arguments, argumentsOf } from './syntax/arguments';
import { Cursor } from './syntax/cursor';
import type { Bounds } from './syntax/unquoted';
import { hasVariable, joinValues, literalValue, unparsedValue, type Value } from './syntax/value';

/** A command as it was typed, before anything is decided about it. */
export interface Draft {
  command: ParsedCommand;
  spec: CommandSpec;
  naming: Naming;
  args: Arguments;
  /** The OS commands that it is piped into. */
  stages?: Draft[];
  /** The programs that its input passes first, such as `sort | head`. */
  filter?: string;
  /** What is wrong with its pipe or redirects. */
  problem?: string;
}

/** The text that a command is read from, and the place where its name begins. */
export interface Source extends Bounds, ScriptContext {
  text: string;
  start: number;
  startsCommand: Bounds['startsCommand'];
}

/** Reads what follows the name as the arguments of one action. */
export function draftCommand(catalogue: Catalogue, action: Action, naming: Naming, source: Source): Draft {
  const { environment, spec } = action;
  const args = readArguments(action, source, naming.end);
  const typed = trim(source.text.slice(source.start, args.end));
  const corrected = naming.certainty === 'guess';

  const help = args.wantsHelp && catalogue.helpOf(action);
  if (help) {
    const text = spec.name === HELP || naming.missing === 'action' ? '' : spec.name;
    const command = { environment, action: HELP, text, flags: {}, corrected, typed };
    // An adapter that knows only a bare `help` could take `help <action>` for something to run.
    if (help.spec.text?.kind === 'unparsed') Object.assign(command, { unparsed: HELP });
    return { command, spec: help.spec, naming, args: { ...argumentsOf([], args.end), signs: args.signs } };
  }

  const [first = literalValue(''), second] = args.values;
  const text = second ? joinValues(first, second) : first;
  const rest = trim(source.text.slice(naming.end, args.signs?.start ?? args.end));
  const unparsed = spec.text?.kind === 'unparsed' ? unparsedValue(`${spec.name} ${rest}`.trim()) : undefined;
  const templates = templatesOf(text, args.flags, unparsed);
  const command: ParsedCommand = {
    environment,
    action: spec.name,
    text: text.text,
    flags: Object.fromEntries([...args.flags].map(([name, value]) => [name, value.text])),
    corrected: corrected || Boolean(args.guessed) || args.ignored.length > 0 || args.stray !== '',
    typed,
  };
  if (unparsed) command.unparsed = unparsed.text;
  if (args.ignored.length > 0) command.ignored = args.ignored;
  if (args.stray) command.stray = args.stray;
  if (args.unclosed) command.unclosed = true;
  if (templates) command.templates = templates;
  return { command, spec, naming, args };
}

/** The line to send for this command, with its variables still in force. */
export function lineOf(draft: Pick<Draft, 'command' | 'spec' | 'stages'>): string {
  return (draft.command.templates ? formatWithVariables : formatLine)(draft.command, specsOf(draft));
}

/** Finds the declaration of each command in the line. */
export function specsOf({
  spec,
  stages = [],
}: Pick<Draft, 'spec' | 'stages'>): (call: CommandCall) => CommandSpec {
  const specs = new Map(
    stages.map((stage) => [`${stage.command.environment} ${stage.command.action}`, stage.spec]),
  );
  return ({ environment, action }) => specs.get(`${environment} ${action}`) ?? spec;
}

function readArguments(action: Action, source: Source, at: number): Arguments {
  const kind = action.spec.text?.kind;
  const cursor = new Cursor(source.text, at);
  return kind === 'verbatim' || kind === 'command'
    ? readScriptArguments(action, cursor, source)
    : new ArgumentReader(action, cursor, source).read();
}

function templatesOf(text: Value, flags: Map<string, Value>, unparsed?: Value): Templates | undefined {
  if (![text, unparsed, ...flags.values()].some(hasVariable)) return undefined;
  return {
    text: text.template,
    flags: Object.fromEntries([...flags].map(([name, value]) => [name, value.template])),
    unparsed: unparsed?.template,
  };
}

/** A required flag is missing, other than the one that the text stands for. */
export function lacksFlags({ spec, args }: Draft): boolean {
  return Object.entries(spec.flags ?? {}).some(
    ([name, { required }]) => required && name !== spec.text?.flag && !args.flags.has(name),
  );
}

/** A literal text is missing, and no file gives it. */
export function lacksLiteral({ spec, args, command }: Draft): boolean {
  return (
    command.pipe?.from === undefined &&
    Object.entries(spec.flags ?? {}).some(
      ([name, { literal, required }]) =>
        literal && (required ?? name === spec.text?.rest) && !args.flags.has(name),
    )
  );
}
