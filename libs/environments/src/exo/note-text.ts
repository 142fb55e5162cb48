import { shorten } from '@world/common';
import { PAGE_CHARACTERS } from '@world/sdk';
import type { Note } from '@world/store';

/** What a page of the list leaves for the notes' own text, beside ids, dates and remarks. */
const LIST_CHARACTERS = PAGE_CHARACTERS - 500;

/** Moves a cut that would fall inside an emoji's two code units to just before it. */
const safeCut = (text: string, at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);

export const pageCount = (text: string) => Math.ceil(text.length / PAGE_CHARACTERS);

/** Pages count from 1, and joined they are the text. */
export function pageOf(text: string, page: number): string {
  return text.slice(safeCut(text, (page - 1) * PAGE_CHARACTERS), safeCut(text, page * PAGE_CHARACTERS));
}

/** Lists notes under their dates. Each is whole if the page has room; otherwise the longest are shortened. */
export function listNotes(notes: readonly Note[]): { text: string; shortened: Note[] } {
  const share = largestShare(
    notes.map(({ text }) => text.length),
    LIST_CHARACTERS,
  );
  return {
    text: linesOf(notes, share).join('\n'),
    shortened: notes.filter(({ text }) => text.length > share),
  };
}

/** `previous` is the note that stands before these, if they continue a list. */
export function linesOf(notes: readonly Note[], longest: number, previous?: Note): string[] {
  const dateOf = (note?: Note) => (note ? new Date(note.createdAt).toISOString().slice(0, 10) : '');
  return notes.flatMap((note, index) => [
    ...(dateOf(note) === dateOf(notes[index - 1] ?? previous) ? [] : [dateOf(note)]),
    `#${note.id} ${shorten(note.text, longest)}${note.text.length > longest ? ' [shortened]' : ''}`,
  ]);
}

/** The greatest length to which all can be capped and still fit the room. */
function largestShare(lengths: number[], room: number): number {
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(room / (lengths.length - index));
    if (length > share) return share;
    room -= length;
  }
  return Infinity;
}
