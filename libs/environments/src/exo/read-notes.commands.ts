import {
  aside,
  type Command,
  CommandError,
  type CommandInput,
  type FlagSpec,
  type OsContext,
  type Result,
} from '@world/sdk';
import type { Note, NoteQuery, NoteRepository } from '@world/store';
import { withNotices } from '../notices';
import { unusedPage } from '../unused-page';
import { idOf, noSuchNote, validateId } from './note-id';
import { linesOf, listNotes, pageCount, pageOf } from './note-text';

const NOTES_PER_PAGE = 20;
const NOTES_PER_BATCH = 200;
const MAX_PAGE = 1_000_000;
const MAX_WORDS = 50;
/** Words that can go into a hint, in quotes, and come back the same. */
const PLAIN_WORDS = /^(?!.*--)[\p{L}\p{M}\p{N} %_.,:/#@+?'-]{1,200}$/u;
const NEAR_HEADING = 'No note has every word. These are near matches, best first:\n';
const PAGE_FLAG: Record<string, FlagSpec> = { page: { summary: 'Which page, from 1', type: 'integer' } };

const pageIn = ({ flags }: CommandInput) => Number(flags.page ?? 1);

function validatePage(input: CommandInput): string | undefined {
  return pageIn(input) >= 1 && pageIn(input) <= MAX_PAGE
    ? undefined
    : `--page must be from 1 to ${MAX_PAGE}.`;
}

export function readNoteCommands(notes: NoteRepository): Command[] {
  return [listCommand(notes), readCommand(notes)];
}

function listCommand(notes: NoteRepository): Command {
  return {
    name: 'notes',
    synonyms: [
      'list',
      'ls',
      'list_notes',
      'get_notes',
      'show_notes',
      'read_notes',
      'search_notes',
      'find_notes',
      'recall',
    ],
    summary: 'List your notes, newest first, or those with all these words',
    details:
      'Case and accents do not matter, and part of a word is enough. ' +
      'If no note has every word, the nearest are listed, so a question works too.',
    text: { name: 'words', optional: true },
    flags: PAGE_FLAG,
    example: 'exo notes ferry',
    effect: 'read',
    quick: true,
    validate: (input) =>
      input.text.split(/[\s\0]+/).length > MAX_WORDS
        ? `Filter by at most ${MAX_WORDS} words.`
        : validatePage(input),

    async run(input, { agent, piped }: OsContext) {
      const filter = input.text.trim();
      if (piped) return wholeList(notes, agent.id, filter, unusedPage(input.flags));
      const page = pageIn(input);
      const offset = (page - 1) * NOTES_PER_PAGE;
      const { found, areNear } = await search(notes, agent.id, { filter, offset, limit: NOTES_PER_PAGE + 1 });
      if (found.length === 0) {
        if (page > 1) throw new CommandError(`Page ${page} is past the end.`, { hints: pageHint(filter, 1) });
        return filter
          ? { output: 'No notes match.', hints: ['exo notes'] }
          : { output: 'No notes yet.', hints: ['exo help create_note'] };
      }

      const { text, shortened } = listNotes(found.slice(0, NOTES_PER_PAGE));
      const hasMore = found.length > NOTES_PER_PAGE;
      return {
        output: areNear ? [aside(NEAR_HEADING), text] : text,
        abridged: hasMore || shortened.length > 0,
        notice: hasMore ? `${areNear ? 'More' : 'Older notes'} are at --page ${page + 1}.` : undefined,
        hints: [
          ...(hasMore ? pageHint(filter, page + 1) : []),
          ...shortened.slice(0, 1).map(({ id }) => `exo read_note ${id}`),
        ],
      };
    },
  };
}

/** Every note that the pages would list, each whole, read a batch at a time. */
async function wholeList(
  notes: NoteRepository,
  agentId: string,
  filter: string,
  remark?: string,
): Promise<Result> {
  const batchAt = (offset: number) => ({ filter, offset, limit: NOTES_PER_BATCH });
  const { found, areNear } = await search(notes, agentId, batchAt(0));
  async function* bytes() {
    const seen = new Set<number>();
    let previous: Note | undefined;
    for (let [batch, offset] = [found, 0]; batch.length > 0;) {
      // A note that is saved meanwhile pushes others into the next batch.
      const fresh = batch.filter(({ id }) => !seen.has(id) && seen.add(id));
      yield Buffer.from(
        linesOf(fresh, Infinity, previous)
          .map((line) => `${line}\n`)
          .join(''),
      );
      previous = fresh.at(-1) ?? previous;
      if (batch.length < NOTES_PER_BATCH) return;
      batch = await notes[areNear ? 'nearest' : 'list'](agentId, batchAt((offset += NOTES_PER_BATCH)));
    }
  }
  return withNotices({ bytes: bytes() }, [
    areNear && found.length > 0 && 'No note has every word, so these are near matches.',
    remark,
  ]);
}

/** A page of the notes that have every word or, if there are none on any page, of the nearest. */
async function search(notes: NoteRepository, agentId: string, query: NoteQuery) {
  const found = await notes.list(agentId, query);
  const isSettled =
    found.length > 0 ||
    !query.filter ||
    (query.offset && (await notes.list(agentId, { filter: query.filter, limit: 1 })).length > 0);
  return isSettled
    ? { found, areNear: false }
    : { found: await notes.nearest(agentId, query), areNear: true };
}

function pageHint(filter: string, page: number): string[] {
  if (!filter) return [`exo notes --page ${page}`];
  return PLAIN_WORDS.test(filter) ? [`exo notes "${filter}" --page ${page}`] : [];
}

function readCommand(notes: NoteRepository): Command {
  return {
    name: 'read_note',
    synonyms: ['get_note', 'show_note', 'view_note', 'open_note', 'note'],
    summary: 'Read one note whole',
    text: { name: 'id', kind: 'word' },
    flags: PAGE_FLAG,
    example: 'exo read_note 7',
    effect: 'read',
    quick: true,
    validate: (input) => validateId(input.text) ?? validatePage(input),

    async run(input, { agent, piped }: OsContext) {
      const id = idOf(input.text);
      const note = await notes.get(agent.id, id);
      if (!note) throw noSuchNote(id);
      if (piped) return { output: note.text, notice: unusedPage(input.flags) };
      const [page, pages] = [pageIn(input), pageCount(note.text)];
      if (page > pages) {
        throw new CommandError(`Note ${id} ends on page ${pages}.`, {
          hints: [`exo read_note ${id} --page ${pages}`],
        });
      }
      return {
        output:
          pages > 1 ? [aside(`Note ${id}, page ${page} of ${pages}:\n`), pageOf(note.text, page)] : note.text,
        abridged: pages > 1,
        hints: page < pages ? [`exo read_note ${id} --page ${page + 1}`] : [],
      };
    },
  };
}
