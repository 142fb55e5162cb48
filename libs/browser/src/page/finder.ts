import { isWithin } from '@world/common';
import { BrowserError } from '../browser-error';
import { type Control, fitness, hasRealHref, type Use, wordsOfDropdown } from './control';
import { plainLabel } from './labels';
import { afterMark, describedBy, refIn } from './naming';
import type { Widget } from './tree';
import type { Wording } from './wording';

/** A control, with what only this folder may see of it. */
export interface Entry {
  control: Control;
  widget: Widget;
  surroundings: string;
  heading?: string;
}

const MOST_LISTED = { matches: 12, nearest: 5 };
const LONGEST = { mark: 160, surroundings: 100, labelWords: 12, comparedWords: 20 };
const USES: Use[] = ['upload', 'select', 'fill', 'click'];

/** Finds a control by its reference or its label. */
export class Finder {
  private readonly names = new Map<Entry, string[][]>();

  constructor(
    private readonly entries: readonly Entry[],
    /** References below this one have been handed out. */
    private readonly nextRef: number,
    private readonly wording: Wording,
    /** A dialog keeps some of the page's controls out of reach. */
    private readonly isBlocked: boolean,
  ) {}

  find(name: string, use: Use): Entry {
    const ref = this.refIn(name);
    // What looks like a reference is never tried as a label, since a page could give that label to anything.
    const tiers = ref ? [[this.byRef(ref)]] : this.matches(name, use);
    for (const matches of tiers) {
      const best = fittest(matches, use);
      if (best.length === 1) return ref || use !== 'click' ? best[0]! : this.requireWhole(best[0]!, name);
      if (best.length > 1) {
        throw new BrowserError(
          `${best.length} controls match, so nothing was done. Name one by its reference.`,
          {
            code: 'ambiguous',
            quoted: this.list(best, MOST_LISTED.matches),
          },
        );
      }
    }
    const other = tiers.flat()[0];
    throw other ? this.wrongKind(other, use) : this.noControl(name, use);
  }

  splitLabel(control: string, rest: string, use: Use): [control: string, rest: string] {
    const isLabel = (name: string) =>
      fittest([...this.exact(name), ...this.described(name, { isWhole: true })].flat(), use).length > 0;
    const ref = this.refIn(control);
    if (ref) return [ref, afterMark(control, rest, this.byRef(ref).control)];
    if (isLabel(control)) return [control, rest];
    const words = [...rest.slice(0, 1000).matchAll(/\S+\s+/g)].slice(0, LONGEST.labelWords);
    const splits = words.map(({ 0: word, index }): [string, string] => [
      `${control} ${rest.slice(0, index + word.length).trim()}`,
      rest.slice(index + word.length),
    ]);
    return splits.findLast(([label]) => isLabel(label)) ?? [control, rest];
  }

  /** `E5` is a reference too, but not on a page whose seats or cells have such labels. */
  private refIn(name: string): string | undefined {
    const isCell = ({ control }: Entry) => /^[A-Z]\d+\b/.test(control.label);
    return refIn(/^E\d+\.?$/.test(name) && !this.entries.some(isCell) ? name.toLowerCase() : name);
  }

  /** `Delete` must not press `Delete all`. Counts and signs, as in `Inbox (3)`, may be left out. */
  private requireWhole(entry: Entry, name: string): Entry {
    const lettersOf = (text: string) => plainLabel(text).replace(/\P{L}/gu, '');
    const given = [name, describedBy(name).label].map(lettersOf);
    const isWhole = this.namesOf(entry)
      .flat()
      .some((own) => given.includes(lettersOf(own)));
    if (isWhole || entry.control.role !== 'button') return entry;
    throw new BrowserError(
      "That is only a part of a button's label, so nothing was done. Give all of it, or its reference.",
      {
        code: 'no_control',
        quoted: this.list([entry], 1),
      },
    );
  }

  private byRef(ref: string): Entry {
    const entry = this.entries.find(({ control }) => control.ref === ref);
    if (entry) return entry;
    if (Number(ref.slice(1)) < this.nextRef) throw staleError(ref);
    throw new BrowserError(`No control has the reference ${ref}.`, { code: 'no_control' });
  }

  /** Best first. */
  private matches(name: string, use: Use): Entry[][] {
    const tiers = [...this.exact(name), this.partial(name), ...this.described(name)];
    // The button beside a file field often has the same words, and sends the form.
    const files = tiers.map((tier) => tier.filter(({ control }) => control.role === 'file'));
    return use === 'upload' ? [...files, ...tiers] : tiers;
  }

  private exact(name: string): Entry[][] {
    const wanted = plainLabel(name);
    return [0, 1].map((rank) => this.entries.filter((entry) => this.namesOf(entry)[rank]!.includes(wanted)));
  }

  private described(name: string, { isWhole = false } = {}): Entry[][] {
    const { label, roles } = describedBy(name);
    const tiers = isWhole ? this.exact(label) : [...this.exact(label), this.partial(label)];
    return tiers.flatMap((tier) =>
      roles.map((some) => tier.filter(({ control }) => some?.includes(control.role) ?? true)),
    );
  }

  private partial(name: string): Entry[] {
    const wanted = spaced(plainLabel(name));
    const isPart = (own: string) => wanted.trim() !== '' && spaced(own).includes(wanted);
    return this.entries.filter((entry) => this.namesOf(entry).flat().some(isPart));
  }

  /** Its labels, and the other words that it goes by. */
  private namesOf(entry: Entry): string[][] {
    if (!this.names.has(entry)) {
      const { label, wholeText, data } = entry.widget;
      const names = [
        [label, entry.control.label, data.caption, data.name],
        [wholeText, data.placeholder, data.title, wordsOfDropdown(data)],
      ];
      this.names.set(
        entry,
        names.map((some) => [...new Set(some)].map((name) => plainLabel(name ?? '')).filter(Boolean)),
      );
    }
    return this.names.get(entry)!;
  }

  private wrongKind(entry: Entry, use: Use): BrowserError {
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

  private noControl(name: string, use: Use): BrowserError {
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
      const short = mark.length <= LONGEST.mark ? mark : `[${ref} ${role} ${this.wording.quoted(label, 80)}]`;
      const place = surroundings ? ` in: ${this.wording.line(surroundings, LONGEST.surroundings)}` : '';
      const target = hasRealHref(widget.data) ? ` to ${this.wording.line(widget.data.href!, 100)}` : '';
      return (
        short +
        (place || target || (heading ? ` under: ${this.wording.line(heading, LONGEST.surroundings)}` : ''))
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

/** The matches that suit the use best. Links to one address count as one. */
function fittest(matches: Entry[], use: Use): Entry[] {
  const withFitness = (level: number) => matches.filter(({ widget }) => fitness(widget.data, use) === level);
  const best = [withFitness(2), withFitness(1)].find((some) => some.length > 0) ?? [];
  const seen = new Set<string>();
  return best.filter(({ widget: { data, label } }) => {
    const key = `${data.href} ${plainLabel(label)}`;
    return !hasRealHref(data) || (!seen.has(key) && seen.add(key));
  });
}

/** Words between single spaces. In scripts that are written without spaces, each character is a word. */
function spaced(text: string): string {
  return ` ${text
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, ' $& ')
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim()} `;
}
