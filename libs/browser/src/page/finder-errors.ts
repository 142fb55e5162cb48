import { isWithin } from '@world/common';
import { BrowserError } from '../browser-error';
import { fitness, hasRealHref, type Use } from './control';
import type { Entry } from './entry';
import { plainLabel, spaced } from './labels';
import type { Sanitizer } from './sanitizer';

const MOST_LISTED = { matches: 12, nearest: 5 };
const LONGEST = { mark: 160, surroundings: 100, comparedWords: 20 };
const USES: Use[] = ['upload', 'select', 'fill', 'click'];

/** Says why no single control was found, and lists those that the agent may have meant. */
export class FinderErrors {
  constructor(
    private readonly entries: readonly Entry[],
    private readonly sanitizer: Sanitizer,
    /** A dialog keeps some of the page's controls out of reach. */
    private readonly isBlocked: boolean,
  ) {}

  ambiguous(matches: Entry[]): BrowserError {
    return new BrowserError(
      `${matches.length} controls match, so nothing was done. Name one by its reference.`,
      { code: 'ambiguous', quoted: this.list(matches, MOST_LISTED.matches) },
    );
  }

  partialLabel(entry: Entry): BrowserError {
    return new BrowserError(
      "That is only a part of a button's label, so nothing was done. Give all of it, or its reference.",
      { code: 'no_control', quoted: this.list([entry], 1) },
    );
  }

  wrongKind(entry: Entry, use: Use): BrowserError {
    const { ref, role } = entry.control;
    const fitting = USES.find((other) => fitness(entry.widget.data, other) === 2) ?? 'click';
    const kind = `${role === 'option' ? 'an' : 'a'} ${role}`;
    return new BrowserError(
      `${ref} is ${kind}, which takes \`browser ${fitting}\`, not \`browser ${use}\`.`,
      {
        code: 'wrong_kind',
        quoted: this.list([entry], 1),
      },
    );
  }

  noControl(name: string, use: Use): BrowserError {
    const wordsOf = (text: string) => spaced(plainLabel(text)).trim().split(' ', LONGEST.comparedWords);
    const wanted = wordsOf(name);
    const isNear = (a: string, b: string) =>
      isWithin(Math.min(2, Math.floor(a.length / 3)), a, b) ||
      (a.length > 2 && b.length > 2 && (a.includes(b) || b.includes(a)));
    const scored = this.entries
      .filter(({ widget }) => fitness(widget.data, use) > 0)
      .map((entry) => {
        const own = wordsOf(entry.control.label);
        const shared = wanted.filter((word) => own.some((other) => isNear(word, other))).length;
        return { entry, score: shared / (wanted.length + own.length) };
      })
      .sort((a, b) => b.score - a.score);
    const near = scored.filter(({ score }) => score > 0);
    const listed = (near.length > 0 ? near : scored).slice(0, MOST_LISTED.nearest).map(({ entry }) => entry);
    const dialog = this.isBlocked ? ' Those behind an open dialog are out of reach.' : '';
    const offer = near.length > 0 ? ' These come nearest.' : ' These are the first on the page.';
    // The name is not repeated: unquoted, it may have run into a password.
    return new BrowserError(
      `No control to ${use} has that label.${dialog}${listed.length > 0 ? offer : ''}`,
      {
        code: 'no_control',
        quoted: this.list(listed, MOST_LISTED.nearest) || undefined,
      },
    );
  }

  private list(entries: Entry[], most: number): string {
    const lines = entries.slice(0, most).map(({ control, widget, surroundings, heading }) => {
      const { ref, role, label, mark } = control;
      const short =
        mark.length <= LONGEST.mark ? mark : `[${ref} ${role} ${this.sanitizer.quoted(label, 80)}]`;
      const place = surroundings ? ` in: ${this.sanitizer.line(surroundings, LONGEST.surroundings)}` : '';
      const target = hasRealHref(widget.data) ? ` to ${this.sanitizer.line(widget.data.href!, 100)}` : '';
      return (
        short +
        (place || target || (heading ? ` under: ${this.sanitizer.line(heading, LONGEST.surroundings)}` : ''))
      );
    });
    if (entries.length > most) lines.push(`and ${entries.length - most} more`);
    return lines.join('\n');
  }
}

export function staleError(ref: string): BrowserError {
  return new BrowserError(
    `${ref} is stale: the page has changed since it was shown, so nothing was done. \`browser look\` shows the page now.`,
    { code: 'stale' },
  );
}
