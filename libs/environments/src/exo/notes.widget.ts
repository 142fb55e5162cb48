import { shorten } from '@world/common';
import type { Widget } from '@world/sdk';
import type { NoteRepository } from '@world/store';

const LATEST = 3;
const LINE_CHARACTERS = 100;

/** Reminds an agent, as a conversation opens, of what it last wrote down. */
export function notesWidget(notes: NoteRepository): Widget {
  return {
    name: 'notes',
    position: 'opening',
    async render({ agent }) {
      const latest = await notes.list(agent.id, { limit: LATEST });
      if (latest.length === 0) return undefined;
      const lines = latest.map(
        ({ id, text }) => `#${id} ${shorten(text.replace(/[\s\p{Cc}]+/gu, ' '), LINE_CHARACTERS)}`,
      );
      return ['Your latest notes:', ...lines].join('\n');
    },
  };
}
