import { BrowserError } from '../browser-error';
import { fitness, hasRealHref, type Use, wordsOfDropdown } from './control';
import type { Entry } from './entry';
import { type FinderErrors, staleError } from './finder-errors';
import { plainLabel, spaced } from './labels';
import { afterMark, describedBy, refIn } from './naming';

/** The most words that an unquoted label may have. */
const MOST_LABEL_WORDS = 12;

/** Finds a control by its reference or its label. */
export class Finder {
  private readonly names = new Map<Entry, string[][]>();

  constructor(
    private readonly entries: readonly Entry[],
    /** References below this one have been handed out. */
    private readonly nextRef: number,
    private readonly errors: FinderErrors,
  ) {}

  find(name: string, use: Use): Entry {
    const ref = this.refIn(name);
    // What looks like a reference is never tried as a label, since a page could give that label to anything.
    const tiers = ref ? [[this.byRef(ref)]] : this.matches(name, use);
    for (const matches of tiers) {
      const best = fittest(matches, use);
      if (best.length === 1) return ref || use !== 'click' ? best[0]! : this.requireWhole(best[0]!, name);
      if (best.length > 1) throw this.errors.ambiguous(best);
    }
    const other = tiers.flat()[0];
    throw other ? this.errors.wrongKind(other, use) : this.errors.noControl(name, use);
  }

  splitLabel(control: string, rest: string, use: Use): [control: string, rest: string] {
    const isLabel = (name: string) =>
      fittest([...this.exact(name), ...this.described(name, { isWhole: true })].flat(), use).length > 0;
    const ref = this.refIn(control);
    if (ref) return [ref, afterMark(control, rest, this.byRef(ref).control)];
    if (isLabel(control)) return [control, rest];
    const words = [...rest.slice(0, 1000).matchAll(/\S+\s+/g)].slice(0, MOST_LABEL_WORDS);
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
    throw this.errors.partialLabel(entry);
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
