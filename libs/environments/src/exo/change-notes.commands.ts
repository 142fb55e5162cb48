import { shorten } from '@world/common';
import type { Agent, Command } from '@world/sdk';
import type { NoteRepository } from '@world/store';
import { splitKeyed } from '../split-keyed';
import { idOf, noSuchNote, validateId } from './note-id';

const PREVIEW_CHARACTERS = 500;

const validateText = (text: string) => (text.trim() ? undefined : 'A note needs some text.');

export function changeNoteCommands(notes: NoteRepository): Command[] {
  const preview = async ({ text }: { text: string }, agent: Agent) => {
    const note = await notes.get(agent.id, idOf(splitKeyed(text).key));
    return note && `Note ${note.id} now reads: ${shorten(note.text, PREVIEW_CHARACTERS)}`;
  };

  return [
    {
      name: 'create_note',
      synonyms: [
        'add_note',
        'new_note',
        'save_note',
        'write_note',
        'make_note',
        'remember',
        'note',
        'add',
        'save',
        'store',
        'record',
        'memorize',
      ],
      summary: 'Save a note',
      text: { name: 'text' },
      example: 'exo create_note The ferry leaves at nine',
      effect: 'write',
      quick: true,
      verifyWith: 'exo notes',
      validate: ({ text }) => validateText(text),
      run: async ({ text }, { agent }) => `Saved note ${await notes.create(agent.id, text)}.`,
    },
    {
      name: 'update_note',
      synonyms: ['edit_note', 'change_note', 'modify_note', 'replace_note', 'update', 'edit'],
      summary: "Replace a note's text",
      text: { name: 'id text', kind: 'keyed' },
      example: 'exo update_note 7 The ferry leaves at ten',
      effect: 'risky',
      quick: true,
      verifyWith: 'exo notes',
      preview,
      validate(input) {
        const { key, text } = splitKeyed(input.text);
        return validateId(key) ?? validateText(text);
      },
      async run(input, { agent }) {
        const { key, text } = splitKeyed(input.text);
        const id = idOf(key);
        if (!(await notes.update(agent.id, id, text))) throw noSuchNote(id);
        return `Updated note ${id}.`;
      },
    },
    {
      name: 'delete_note',
      synonyms: ['remove_note', 'rm_note', 'erase_note', 'forget', 'delete', 'remove'],
      summary: 'Delete a note',
      text: { name: 'id', kind: 'word' },
      example: 'exo delete_note 7',
      effect: 'risky',
      freesStorage: true,
      quick: true,
      verifyWith: 'exo notes',
      preview,
      validate: ({ text }) => validateId(text),
      async run({ text }, { agent }) {
        const id = idOf(text);
        if (!(await notes.delete(agent.id, id))) throw noSuchNote(id);
        return `Deleted note ${id}.`;
      },
    },
  ];
}
