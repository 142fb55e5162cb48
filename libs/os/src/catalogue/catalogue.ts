import {
  formatLine,
  type CommandCall,
  type Interpretation,
  Interpreter,
  type Pipe,
  usesVariables,
} from '@world/interpreter';
import type { Command, CommandSpec, Environment, EnvironmentSpec, PartCall } from '@world/sdk';
import { LRUCache } from 'lru-cache';

const LONGEST_REMEMBERED = 200;
export const FILES_QUEUE = 'shell.files';

type Line = CommandCall & { pipe?: Pipe; inner?: Line };

/** The rules of a key's policy that a built-in command can be exempt from. `wildcard budget` is a budget on `*`. */
export type PolicyRule = 'allow' | 'storage' | 'approval' | 'wildcard budget' | 'named budget';

export interface OsCommand extends Command {
  /** It is quick to start, but then waits, so its reply begins before it has ended. */
  waits?: boolean;
  exemptFrom?: readonly PolicyRule[];
}

export interface OsEnvironment extends Environment {
  commands: readonly OsCommand[];
}

/** One command, as the catalogue knows it. */
export interface Entry {
  environment: string;
  queue: string;
  spec: CommandSpec;
  /** Its code, unless only workers have it. */
  command?: OsCommand;
  /** Every `environment action` that a key's rules may know it by, in lower case. */
  names: readonly string[];
  exemptFrom: readonly PolicyRule[];
  /** For an environment's own `help`: the generated one, which can stand in for it. */
  fallback?: Entry;
}

export interface Listing {
  spec: EnvironmentSpec;
  /** The environment's commands whose code is in this process. */
  local: readonly OsCommand[];
  /** The generated `help`, which can stand in for the environment's own. Both are then exempt from the same rules. */
  fallback?: OsCommand;
  /** Only the OS itself starts its commands. */
  hidden?: boolean;
}

/** Every command there is at one moment, with the interpreter for them. It never changes; it is replaced. */
export class Catalogue {
  /** The environments that agents see. */
  readonly environments: readonly EnvironmentSpec[];
  private readonly interpreter: Interpreter;
  /** Agents send the same short lines again and again, and so do hints and histories. */
  private readonly readings = {
    loose: new LRUCache<string, Interpretation>({ max: 1000 }),
    exact: new LRUCache<string, Interpretation>({ max: 1000 }),
  };
  private readonly entries = new Map<string, Map<string, Entry>>();
  private readonly namesByQueue = new Map<string, string>();

  constructor(listings: readonly Listing[]) {
    for (const listing of listings) {
      const { name, queue, commands } = listing.spec;
      if (queue) this.namesByQueue.set(queue, name);
      this.entries.set(name, new Map(commands.map((spec) => [spec.name, entryOf(listing, spec)])));
    }
    this.environments = listings.filter(({ hidden }) => !hidden).map(({ spec }) => spec);
    this.interpreter = new Interpreter(this.environments);
  }

  /** The queues of the environments that have commands which run as jobs. */
  get queues(): string[] {
    return [...this.entries.keys()].flatMap(
      (name) => this.entriesOf(name).find((entry) => !isQuick(entry))?.queue ?? [],
    );
  }

  /** The result is shared, and must not be changed. */
  interpret(message: string, { exact = false, scripts = false } = {}): Interpretation {
    const readings =
      message.length <= LONGEST_REMEMBERED && !scripts ? this.readings[exact ? 'exact' : 'loose'] : undefined;
    let reading = readings?.get(message);
    if (!reading) {
      reading = this.interpreter.interpret(message, { exact, scripts });
      readings?.set(message, reading);
    }
    return reading;
  }

  /** Reads the words of a program's command line. */
  interpretWords(argv: readonly string[]): ReturnType<Interpreter['interpretWords']> {
    return this.interpreter.interpretWords(argv);
  }

  find({ environment, action }: Pick<CommandCall, 'environment' | 'action'>): Entry | undefined {
    return this.entries.get(environment)?.get(action);
  }

  /** A built-in command, even where a plugin or an MCP server has taken its environment's name. */
  builtInCall({ queue, action, text, flags = {} }: PartCall): CommandCall {
    return { environment: this.namesByQueue.get(queue) ?? queue, action, text, flags };
  }

  fileCall(action: string, text: string, flags?: CommandCall['flags']): CommandCall {
    return this.builtInCall({ queue: FILES_QUEUE, action, text, flags });
  }

  /** The command as it may be recorded and shown, if any part of it may hold a secret. */
  redacted<Call extends Line>(call: Call): Call | undefined {
    const { inner, pipe } = call;
    if (inner) {
      const shown = this.redacted(inner);
      return shown && { ...call, inner: shown, text: this.lineOf(shown) };
    }
    const own = this.find(call)?.command?.redact?.(call);
    const later = pipe?.into.map((stage) => this.redacted(stage));
    if (!own && !later?.some(Boolean)) return undefined;
    const { text, flags, unparsed } = own ?? call;
    const into = pipe?.into.map((stage, index) => later?.[index] ?? stage);
    return { ...call, text, flags, unparsed, pipe: pipe && { ...pipe, into } };
  }

  /** The same for a line that is offered. Its variables are not expanded yet, so one that has any stays as it is. */
  redactedLine(line: string): string {
    const reading = this.interpret(line, { exact: true });
    const command = reading.kind === 'commands' && reading.commands[0];
    const redacted = command && !usesVariables(command) && this.redacted(command);
    return redacted ? this.lineOf(redacted) : line;
  }

  entriesOf(environment: string): Entry[] {
    return [...(this.entries.get(environment)?.values() ?? [])];
  }

  /** An environment whose commands are not known yet, such as an MCP server that is down, may have any. */
  hasMatchFor(pattern: { text: string; matches(names: readonly string[]): boolean }): boolean {
    return [...this.entries].some(([environment, entries]) => {
      const isBlank = environment !== 'os' && entries.size === 1 && entries.has('help');
      return isBlank
        ? pattern.text.startsWith(`${environment} `) || pattern.matches([`${environment} help`])
        : [...entries.values()].some(({ names }) => pattern.matches(names));
    });
  }

  /** The command that a clean line holds, with any command inside it; none if it is not just one. */
  entriesIn(line: string): Entry[] {
    const interpretation = this.interpret(line, { exact: true });
    if (interpretation.kind !== 'commands' || interpretation.commands.length > 1 || interpretation.withheld) {
      return [];
    }
    const command = interpretation.commands[0]!;
    return (command.inner ? [command, command.inner] : [command]).map((call) => this.find(call)!);
  }

  /** The canonical line of a command that this catalogue's interpreter gave. */
  lineOf(call: Line): string {
    return formatLine(call, (stage) => this.find(stage)!.spec);
  }
}

export function isQuick(entry: Entry): entry is Entry & { command: OsCommand } {
  return entry.command?.quick === true;
}

function entryOf({ spec: environment, local, fallback }: Listing, spec: CommandSpec): Entry {
  const actions = [spec.name, ...(spec.aliases ?? []), ...(spec.countsAs ? [spec.countsAs] : [])];
  const names = [environment.name, ...(environment.aliases ?? [])].flatMap((name) =>
    actions.map((action) => `${name} ${action}`.toLowerCase()),
  );
  const command = local.find(({ name }) => name === spec.name);
  const entry = {
    environment: environment.name,
    queue: environment.queue ?? environment.name,
    spec,
    command,
    names,
    exemptFrom: command?.exemptFrom ?? [],
  };
  if (fallback?.name !== spec.name) return entry;
  const free = { ...entry, exemptFrom: fallback.exemptFrom ?? [] };
  return { ...free, fallback: { ...free, spec: fallback, command: fallback } };
}
