import { type Action, checkKey, MAX_UPLOAD_BYTES } from '@world/browser';
import { formatSize, HIDDEN } from '@world/common';
import { type Command, CommandError, type CommandInput, type OsContext } from '@world/sdk';
import { posix } from 'node:path';
import { bufferOf } from '../buffer-of';
import { withNotices } from '../notices';
import { saveDownloads } from './downloads';
import { explain, LOOK } from './failures';
import { PageScreen } from './page-screen';
import type { TabPool } from './tab-pool';

const LONGEST_CONTROL = 500;
const UNSET_VARIABLE = /^\$\{?[A-Z][A-Z\d_]*\}?$/;

type ActionOf = (input: CommandInput, context: OsContext) => Action | Promise<Action>;

export function actionCommands(tabs: TabPool): Command[] {
  const acting = (actionOf: ActionOf): Pick<Command, 'validate' | 'review' | 'run' | 'verifyWith'> => ({
    verifyWith: LOOK,
    validate: ({ text }) =>
      text.length > LONGEST_CONTROL
        ? `A control's label has at most ${LONGEST_CONTROL} characters.`
        : undefined,
    review: (input, context: OsContext) =>
      tabs
        .use(context, { isReviewed: true }, async (tab) =>
          tab.review(await actionOf(input, context), context.signal),
        )
        .catch(explain),
    run: (input, context: OsContext) =>
      tabs
        .use(context, {}, async (tab, hide) => {
          const action = await actionOf(input, context);
          const { done, isSecret, ...view } = await tab.act(action, context.signal, context.approvedState);
          const screen = new PageScreen(view, done);
          const result = context.piped ? screen.whole() : screen.latest();
          const notices = [unsetVariable(action), ...(await saveDownloads(tab, context.files))];
          const holdsPassword = isSecret || (action.kind === 'fill' && hide(action.text) !== action.text);
          return { ...withNotices(result, notices), unredacted: !holdsPassword };
        })
        .catch(explain),
  });

  return [
    {
      name: 'fill',
      synonyms: ['type', 'input', 'enter', 'set'],
      summary: 'Put text in a field',
      details:
        'It replaces what the field held, and "" empties it. For a password, use a variable: $SITE_PASSWORD.',
      text: { name: 'control', kind: 'word', rest: 'text' },
      flags: {
        text: { summary: 'The text to enter', aliases: ['value', 'password'], required: true },
      },
      otherFlags: 'refuse',
      example: 'browser fill "User" demo',
      effect: 'write',
      // Only the page can tell whether the field is for a password. With no text, that may be in the control's place.
      redact: ({ text, flags }): CommandInput | undefined => {
        if (flags.text === undefined) return { text: text && HIDDEN, flags: {} };
        return flags.text ? { text, flags: { text: HIDDEN } } : undefined;
      },
      ...acting(({ text, flags }) => ({ kind: 'fill', control: text, text: flags.text! })),
    },
    {
      name: 'select',
      synonyms: ['choose', 'pick', 'select_option'],
      summary: 'Choose an option of a list',
      text: { name: 'control', kind: 'word', rest: 'option' },
      flags: { option: { summary: 'Its label or its value', aliases: ['value'], required: true } },
      otherFlags: 'refuse',
      example: 'browser select "Port" Bergen',
      effect: 'write',
      ...acting(({ text, flags }) => ({ kind: 'select', control: text, option: flags.option! })),
    },
    {
      name: 'click',
      synonyms: ['tap', 'check', 'uncheck', 'toggle'],
      summary: 'Click a link, button or checkbox',
      text: { name: 'control' },
      example: 'browser click "Sign in"',
      effect: 'risky',
      ...acting(({ text }) => ({ kind: 'click', control: text })),
    },
    {
      name: 'press',
      synonyms: ['key', 'press_key'],
      summary: 'Press a key, such as Enter, Escape or End',
      details: 'It goes to the control that you last filled or clicked.',
      text: { name: 'key', kind: 'word' },
      example: 'browser press Enter',
      effect: 'risky',
      // Enter sends a form as a click does.
      countsAs: 'click',
      // A single character may be part of a password.
      redact: ({ text }) => (/^(?:shift\+)?.$/iu.test(text) ? { text: HIDDEN, flags: {} } : undefined),
      ...acting(({ text }) => ({ kind: 'press', key: text })),
      validate: ({ text }) => checkKey(text),
    },
    {
      name: 'upload',
      synonyms: ['attach'],
      summary: 'Give a file of your workspace to a file field',
      details: `The file may have up to ${formatSize(MAX_UPLOAD_BYTES)}.`,
      text: { name: 'control', kind: 'word', rest: 'path' },
      flags: { path: { summary: 'The file', aliases: ['file'], required: true } },
      example: 'browser upload "Manifest" cargo.csv',
      effect: 'risky',
      ...acting(async ({ text, flags }, context) => ({
        kind: 'upload',
        control: text,
        file: await fileAt(flags.path!, context),
      })),
    },
  ];
}

async function fileAt(path: string, { files }: OsContext): Promise<{ name: string; bytes: Buffer }> {
  const bytes = await bufferOf(await files.read(path), MAX_UPLOAD_BYTES);
  if (bytes) return { name: posix.basename(path), bytes };
  throw new CommandError(`The file is over the limit of ${formatSize(MAX_UPLOAD_BYTES)} for an upload.`, {
    code: 'too_large',
  });
}

/** It does not name the variable, since the text may be a password after all. */
function unsetVariable(action: Action): string | undefined {
  return action.kind === 'fill' && UNSET_VARIABLE.test(action.text)
    ? 'The text looks like the name of a variable, but was typed as it is. See yours with: env list'
    : undefined;
}
