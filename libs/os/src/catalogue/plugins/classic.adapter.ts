import type { Command, CommandInput, Environment, Message, Result } from '@world/sdk';
import { CommandError, outside } from '@world/sdk';
import { ACTION_NAME, classicCommandsSchema, requireShape } from './plugin.schemas';

/** The action of an adapter that takes text with no action before it, as in `weather London`. */
const FREE_TEXT = 'input';

interface Classic {
  getCommands(): unknown;
  handleCommand(command: string, messages: Message[]): unknown;
}

type ClassicExport = Classic | (new () => Classic);

interface Entry {
  name: string;
  description?: string;
  effect?: Command['effect'];
}

interface Reply {
  title?: unknown;
  content?: unknown;
  suggestedCommands?: unknown;
  error?: unknown;
}

/** One of the two methods is enough to recognise a classic adapter, so that an error can name the missing one. */
export function isClassic(value: unknown): value is ClassicExport {
  const methods = Object(typeof value === 'function' ? value.prototype : value) as object;
  return 'getCommands' in methods || 'handleCommand' in methods;
}

/** Makes an environment of a class with `getCommands()` and `handleCommand()`. */
export async function adaptClassic(exported: ClassicExport, fileName: string): Promise<Environment> {
  const plugin = typeof exported === 'function' ? new exported() : exported;
  for (const method of ['getCommands', 'handleCommand'] as const) {
    if (typeof plugin[method] !== 'function') throw new Error(`its class has no ${method}().`);
  }
  const name = fileName.toLowerCase().replace(/[^a-z0-9_-]+/g, '-');
  const entries = requireShape(
    classicCommandsSchema,
    await plugin.getCommands(),
    'the list from getCommands()',
  );
  const actions = actionsOf(entries);
  const defaultAction =
    entries.some(({ name }) => wordsOf(name)[0] === FREE_TEXT) || !actions.has(FREE_TEXT)
      ? undefined
      : FREE_TEXT;

  const toHint = (line: string) => {
    const first = line.split(' ')[0]!;
    return first !== name && actions.has(first) ? `${name} ${line}` : line;
  };
  // The plugin cannot tell free text from an action, which would then run without the rules for that action.
  const checkFreeText = ({ text }: CommandInput) => {
    const first = /[\w-]+/.exec(text)?.[0].toLowerCase();
    const action = [...actions.keys()].find((known) => known !== FREE_TEXT && known.toLowerCase() === first);
    return action && `That text begins with an action. Send it as: ${name} ${action} <text>`;
  };
  const command = (action: string, summary: string, effect: Command['effect']): Command => ({
    name: action,
    summary,
    effect,
    text: { name: 'text', kind: 'unparsed', optional: true },
    history: 'messages',
    validate: action === defaultAction ? checkFreeText : undefined,
    async run({ text, unparsed = `${action} ${text}`.trim() }, { history }): Promise<Result> {
      const line = action === defaultAction ? unparsed.slice(action.length + 1) : unparsed;
      const { title, content, suggestedCommands } = requireReply(
        await plugin.handleCommand(line, [...history]),
      );
      const body = [title, content].map(toText).filter(Boolean).join('\n');
      // Nothing says where a classic adapter got its words, so only its help counts as its own.
      return {
        output: action === 'help' ? body : outside(name, body),
        hints: toLines(suggestedCommands).map(toHint),
      };
    },
  });

  return {
    name,
    summary: [...actions.keys()].slice(0, 4).join(', '),
    defaultAction,
    commands: [
      ...[...actions].map(([action, { description = '', effect = 'risky' }]) =>
        command(action, description, effect),
      ),
      command('help', 'Show its help', 'read'),
    ],
  };
}

const wordsOf = (usage: string) => usage.split(/\s+/);

/**
 * An entry may carry its usage, as in `list add <item>`, or be only that, as in `<city>`.
 * Entries that share an action but not an effect make it risky.
 */
function actionsOf(entries: readonly Entry[]): Map<string, Entry> {
  const actions = new Map<string, Entry>();
  for (const entry of entries) {
    const words = wordsOf(entry.name);
    const [action = '', ...usage] = ACTION_NAME.test(words[0]!) ? words : [FREE_TEXT, ...words];
    const earlier = actions.get(action);
    const description = [usage.join(' '), entry.description].filter(Boolean).join(': ');
    if (action.toLowerCase() === 'help') continue;
    actions.set(action, {
      name: action,
      description: earlier ? `${earlier.description}; ${description}` : description,
      effect: earlier && earlier.effect !== entry.effect ? 'risky' : entry.effect,
    });
  }
  return actions.size > 0
    ? actions
    : actions.set(FREE_TEXT, { name: FREE_TEXT, description: 'Send it any text' });
}

function requireReply(answer: unknown): Reply {
  if (typeof answer === 'string') return { content: answer };
  const reply = Object(answer) as Reply;
  if (reply.error) throw new CommandError(toText(reply.error));
  if (reply.title === undefined && reply.content === undefined) {
    throw new CommandError('The plugin answered with no title, content or error.');
  }
  return reply;
}

function toText(value: unknown): string {
  if (value instanceof Error) return value.message;
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}

function toLines(value: unknown): string[] {
  return [value]
    .flat()
    .flatMap((item) => (typeof item === 'string' ? item.split('\n') : []))
    .map((line) => line.trim())
    .filter(Boolean);
}
