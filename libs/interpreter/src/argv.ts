import { shorten } from '@world/common';
import type { CommandInput } from '@world/sdk';
import { formatCommand, usageOf } from './format';
import type { ParsedCommand, WordsReading } from './interpretation';
import { type Action, type Catalogue, HELP, type IndexedEnvironment, OS } from './names/catalogue';
import type { NameIndex } from './names/name-index';
import { flagSpecOf } from './syntax/flag-values';

type Words = readonly string[];

const HELP_FLAG = /^(?:--help|-h)$/;
const FLAG = /^(--?)([\p{L}\p{N}_$@][^\s=]*)(?:=(.*))?$/su;
const PLAIN_IN_BASH = /^[\w@%+=:,./-]+$/;

/** Reads a command whose words a shell has split and unquoted. Each is taken as it is, and nothing is guessed. */
export function readWords(catalogue: Catalogue, argv: Words): WordsReading {
  const [name = HELP, ...words] = argv;
  if (name === HELP || HELP_FLAG.test(name)) {
    const [topic = '', ...rest] = words;
    const env = topic === 'search' && rest.length > 0 ? undefined : declared(catalogue.environments, topic);
    return env ? helpOf(env.help, rest) : helpOf(catalogue.help, words);
  }
  const env = declared(catalogue.environments, name);
  if (env) return readAction(catalogue, env, words);
  const nearest = nearestTo(catalogue.environments, name)?.spec.name;
  const advice = nearest ? `Did you mean ${nearest}?` : '`world help` lists them.';
  return { problem: `There is no environment ${shown(name)}. ${advice}` };
}

function readAction(catalogue: Catalogue, env: IndexedEnvironment, argv: Words): WordsReading {
  const [name = '--help', ...words] = argv;
  if (HELP_FLAG.test(name)) return helpOf(env.help, []);
  const action = declared(env.actions, name);
  if (action) return readArguments(catalogue, action, words);
  const { defaultAction, spec } = env;
  if (defaultAction?.spec.text?.kind === 'unparsed') return readArguments(catalogue, defaultAction, argv);
  const nearest = nearestTo(env.actions, name);
  const advice = nearest ? usageLine(nearest) : `\`world ${spec.name} help\` lists them.`;
  return { problem: `${spec.name} has no action ${shown(name)}. ${advice}` };
}

function readArguments(catalogue: Catalogue, action: Action, argv: Words): WordsReading {
  const { kind, rest } = action.spec.text ?? {};
  const wrong = (problem: string) => ({ problem: `${problem} ${usageLine(action)}` });
  const parts = splitFlags(action, argv);
  if (parts === HELP) return helpOf(catalogue.helpOf(action), [action.spec.name]);
  if ('problem' in parts) return wrong(parts.problem);

  const { words, flags } = parts;
  const [first = '', ...others] = words;
  if (kind === 'command' && words.length > 0) return readOuter(catalogue, action, words);
  if (rest && others.length > 0) {
    if (Object.hasOwn(flags, rest)) return wrong(`--${rest} was given twice, once as the text.`);
    return commandOf(action, { text: first, flags: { ...flags, [rest]: others.join(' ') } });
  }
  const spare = words[!action.spec.text ? 0 : kind === 'word' || kind === 'url' ? 1 : words.length];
  if (spare !== undefined) return wrong(`There are more words than it takes, from ${shown(spare)} on.`);

  const text = (kind === 'verbatim' && others.length > 0 ? words.map(quoteForBash) : words).join(' ');
  if (kind !== 'unparsed') return commandOf(action, { text, flags });
  return commandOf(action, { text, flags, unparsed: [action.spec.name, ...argv.map(quote)].join(' ') });
}

function splitFlags(
  { spec, flags: names }: Action,
  argv: Words,
): { words: Words; flags: Record<string, string> } | { problem: string } | typeof HELP {
  const kind = spec.text?.kind;
  const flags = new Map<string, string>();
  const words: string[] = [];
  let at = 0;
  // The flags of a script or of an inner command are its own.
  while (at < argv.length && !(words.length > 0 && (kind === 'verbatim' || kind === 'command'))) {
    const word = argv[at++]!;
    if (word === '--') break;
    const [, dashes, typed = '', joined] = FLAG.exec(word) ?? [];
    const known = dashes === '--' ? declared(names, typed) : undefined;
    if (!known && HELP_FLAG.test(word)) return HELP;
    const name = known ?? (dashes === '--' && spec.otherFlags === 'accept' ? typed : undefined);
    if (name === undefined) {
      if (/^--?\p{L}\S*$/u.test(word) && kind !== 'unparsed') {
        return { problem: `It does not take ${shown(word)}. If that is text, put -- before it.` };
      }
      words.push(word);
      continue;
    }
    const next = argv[at];
    const isSwitch =
      flagSpecOf(spec, name).type === 'boolean'
        ? spec.text?.rest !== undefined || (next !== 'true' && next !== 'false')
        : !known && (next === undefined || (next.startsWith('--') && FLAG.test(next)));
    const value = joined ?? (isSwitch ? 'true' : argv[at++]);
    if (value === undefined || flags.has(name)) return { problem: `--${name} needs one value, given once.` };
    flags.set(name, value);
  }
  return { words: words.concat(argv.slice(at)), flags: Object.fromEntries(flags) };
}

function readOuter(catalogue: Catalogue, outer: Action, words: Words): WordsReading {
  const [environment = '', name = ''] = words;
  const env = declared(catalogue.environments, environment);
  if (env && declared(env.actions, name)?.spec.text?.kind === 'command') {
    return { problem: `${outer.environment} ${outer.spec.name} cannot start ${environment} ${name}.` };
  }
  const inner = readWords(catalogue, words);
  return 'problem' in inner
    ? inner
    : commandOf(outer, { text: inner.command.typed, flags: {}, inner: inner.command });
}

function helpOf(help: Action | undefined, topic: Words): WordsReading {
  if (!help) return { problem: 'It has no help.' };
  const text = topic.filter((word) => word !== HELP && !HELP_FLAG.test(word)).join(' ');
  // An adapter that knows only a bare `help` could take `help <action>` for something to run.
  return commandOf(help, { text, flags: {}, ...(help.spec.text?.kind === 'unparsed' && { unparsed: HELP }) });
}

function commandOf({ environment, spec }: Action, input: CommandInput & Pick<ParsedCommand, 'inner'>) {
  const call = { environment, action: spec.name, ...input };
  return { command: { ...call, corrected: false, typed: formatCommand(call, spec) } };
}

function declared<T>(index: NameIndex<T>, word: string): T | undefined {
  const match = index.exact(word);
  return match?.certainty === 'declared' ? match.items[0] : undefined;
}

function nearestTo<T>(index: NameIndex<T>, word: string): T | undefined {
  return (index.known(word) ?? index.near(word.slice(0, 200)))?.items[0];
}

function usageLine({ environment, spec }: Action): string {
  return `Usage: ${environment === OS ? 'world ' : ''}${usageOf(environment, spec)}`;
}

function shown(word: string): string {
  return JSON.stringify(shorten(word, 60));
}

function quoteForBash(word: string): string {
  return PLAIN_IN_BASH.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** As a model would have typed the word for a plugin that parses its own line. */
function quote(word: string): string {
  return /^[^\s"']+$/.test(word) ? word : `"${word.replace(/["\\]/g, '\\$&')}"`;
}
