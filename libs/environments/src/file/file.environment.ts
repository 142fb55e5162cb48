import type { Settings } from '@world/config';
import type { Command, CommandInput, Environment, FlagSpec, OsContext, Result } from '@world/sdk';
import type { Store } from '@world/store';
import { checkPage } from '../paging';
import type { FileCommands } from './file-commands';
import { parseRange } from './line-range';

/** For a command that may move a whole file. It equals the limit in `Staging`, whose library is loaded late. */
const timeoutSeconds = 600;
const PATH = { name: 'path', kind: 'word' } as const;
const PAGE: FlagSpec = { summary: 'Which page, from 1', type: 'integer' };

type Action = Exclude<keyof FileCommands, 'workspaces'>;

export function createFile(settings: Settings, store: Store): Environment {
  const { fileMb, workspaceMb, workspace, shareHours } = settings.shell;
  let opening: Promise<FileCommands> | undefined;
  const open = () =>
    (opening ??= import('./file-commands.js').then(({ FileCommands }) => new FileCommands(settings, store)));
  const command = (name: Action, spec: Omit<Command, 'name' | 'run'>): Command => ({
    name,
    ...spec,
    run: async (input: CommandInput, context: OsContext): Promise<Result> =>
      (await open())[name](input, context),
  });

  return {
    name: 'file',
    queue: 'shell.files',
    summary: 'read, write, share files',
    details:
      'These are the files of your shell, in /workspace. A relative path starts in the folder of your last shell command.\n' +
      `Limits: ${fileMb} MB a file${workspace ? '' : `, ${workspaceMb} MB in all`}.`,
    commands: [
      command('list', {
        synonyms: ['ls', 'dir'],
        summary: 'List a folder',
        text: { ...PATH, optional: true },
        flags: { json: { summary: 'Give the list as JSON', type: 'boolean' }, page: PAGE },
        example: 'file list',
        effect: 'read',
        validate: checkPage,
      }),
      command('read', {
        synonyms: ['cat', 'open', 'show', 'view', 'get'],
        summary: 'Read a text, PDF or Office file, with line numbers',
        details:
          'DOCX, XLSX and PPTX come as Markdown. A feed comes as its entries, and as XML with --lines or --find. A pipe or a redirect gets the whole text, without the numbers. Of an Office file it gets the bytes, or the text with --lines 1-.',
        text: PATH,
        flags: {
          lines: { summary: 'Only these lines: 10-40, 10, or 10- for all from there' },
          find: { summary: 'Only the lines that contain all of these words' },
          page: PAGE,
          raw: { summary: 'The exact bytes, also of a PDF, for a pipe or a redirect', type: 'boolean' },
        },
        example: 'file read notes.md --lines 10-40',
        effect: 'read',
        timeoutSeconds,
        validate: (input) => checkPage(input) ?? checkSelection(input),
      }),
      command('write', {
        synonyms: ['create', 'save', 'put', 'new'],
        summary: 'Create or replace a file',
        details:
          'The text may be quoted, a heredoc or a fenced block, and is written exactly as you send it.',
        text: { ...PATH, rest: 'text' },
        flags: {
          text: { summary: 'What to write', literal: true },
          append: { summary: 'Add to the end of the file', type: 'boolean' },
          keep: { summary: 'If the name is taken, add a number to it', type: 'boolean' },
        },
        example: 'file write notes.md "High tide is at six."',
        effect: 'write',
        stdin: true,
        timeoutSeconds,
        validate: ({ flags }) =>
          flags.keep === 'true' && flags.append === 'true' ? 'Give --keep or --append, not both.' : undefined,
      }),
      command('edit', {
        synonyms: ['replace', 'str_replace', 'change'],
        summary: 'Replace one exact passage of a file',
        details: 'The old text must occur exactly once. Leave out the line numbers that file read shows.',
        text: PATH,
        flags: {
          old: {
            summary: 'The text to replace',
            aliases: ['old_string', 'old_str'],
            required: true,
            literal: true,
          },
          new: {
            summary: 'The text to put in its place; "" deletes',
            aliases: ['new_string', 'new_str'],
            required: true,
            literal: true,
          },
        },
        example: 'file edit notes.md --old "at six" --new "at seven"',
        effect: 'write',
        validate: ({ flags }) => (flags.old ? undefined : '--old cannot be empty. Give the text to replace.'),
      }),
      command('share', {
        synonyms: ['publish', 'link'],
        summary: 'Get a link to a copy of a file, for a person',
        details: `Anyone who has the link can fetch the copy for ${shareHours} h. Later changes to the file do not reach it.`,
        text: PATH,
        example: 'file share chart.png',
        effect: 'risky',
        timeoutSeconds,
      }),
      command('delete', {
        synonyms: ['rm', 'remove'],
        summary: 'Delete a file, a link or an empty folder',
        text: PATH,
        example: 'file delete notes.md',
        effect: 'risky',
        countsAs: 'write',
        freesStorage: true,
      }),
    ],
    start: async () => (await open()).workspaces.start(),
    stop: async () => (await opening?.catch(() => undefined))?.workspaces.stop(),
  };
}

function checkSelection({ flags: { lines, find, raw } }: CommandInput): string | undefined {
  if (lines !== undefined && !parseRange(lines)) {
    return '--lines takes 10-40, 10, or 10- for all from there. Lines are counted from 1.';
  }
  if (find?.trim() === '') return '--find needs the words to look for.';
  if (raw === 'true' && (lines ?? find) !== undefined) {
    return '--raw gives the whole file. Leave it out to choose lines.';
  }
}
