import { shorten } from '@world/common';

const SUMMARY_CHARACTERS = 80;

/** A server's words on one line, so that they cannot pass for a part of the screen, and within a length. */
export function plainLine(text: string, characters: number): string {
  return shorten(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), characters);
}

export function firstSentence(text: string): string {
  const [sentence = ''] = text.trim().split(/(?<!\be\.g|\bi\.e)\.(?:\s|$)|\n\r?\n/, 1);
  return plainLine(sentence, SUMMARY_CHARACTERS);
}

/** Gives each item a name that can be typed: one word that differs from the others and from `help`, whatever the case. */
export function withTypableNames<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
): [string, Item][] {
  const plain = (name: string) => name.toLowerCase().replaceAll('-', '_');
  const taken = new Set(['help']);
  return items.map((item) => {
    const stem =
      nameOf(item)
        .match(/[a-z\d][\w-]*/gi)
        ?.join('_') ?? 'unnamed';
    let name = stem;
    for (let count = 2; taken.has(plain(name)); count++) name = `${stem}_${count}`;
    taken.add(plain(name));
    return [name, item];
  });
}
