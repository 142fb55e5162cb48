import { oneLine, shorten } from '@world/common';
import { withoutAddresses } from './links';
import type { Passage } from './passages';
import type { Query } from './query';
import type { Match } from './ranking';

const MOST_MATCHES = 8;
/** After the first few, a match that scores less than this share of the best is not worth its characters. */
const LEAST_SCORE = 0.15;
const FIRST_FEW = 3;
/** The share of the length that the best match may fill with what follows it. */
const BEST_SHARE = 0.5;
const LONGEST_HEADING = 80;
const LONGEST_LEAD = 500;
const MOST_ADDRESSES = 2;
const LONGEST_ADDRESSES = 400;

/** Passages that are shown under one label. */
type Excerpt = Passage[];
/** Says where a passage is, such as `page 3`. */
export type PlaceOf = (passage: Pick<Passage, 'start' | 'page'>) => string;

/** The best matches that fit the length, best first. A description is read on, since its fact may come late. */
export function chooseExcerpts(matches: readonly Match[], length: number): Excerpt[] {
  // A caption or a header is shown above its rows anyway.
  const isLead = ({ text }: Passage) =>
    text.trim() && matches.some(({ passage }) => passage.lead.split('\n').includes(text.trim()));
  const worthy = matches
    .filter(({ passage }) => !isLead(passage))
    .filter(({ score }, rank) => rank < FIRST_FEW || score >= matches[0]!.score * LEAST_SCORE);
  const chosen: Passage[] = [];
  const add = (passage: Passage, room: number) => {
    if (chosen.includes(passage)) return true;
    const fits = chosen.length === 0 || write(group([...chosen, passage])).length <= room;
    if (fits) chosen.push(passage);
    return fits;
  };
  const readOn = ({ next, name }: Passage, room: number) => {
    while (next && add(next, room) && name) next = next.next;
  };

  const shown: Passage[] = [];
  for (const { passage } of worthy) {
    const isRepeat = shown.some(
      ({ text, name, lead }) => text === passage.text && name === passage.name && lead === passage.lead,
    );
    const isBareHeading = !passage.text.trim() && shown.length > 0;
    if (isRepeat || isBareHeading || shown.length === MOST_MATCHES || !add(passage, length)) continue;
    if (shown.push(passage) === 1) readOn(passage, length * BEST_SHARE);
  }
  for (const passage of shown.filter(({ name }) => name)) readOn(passage, length);
  return group(chosen);
}

/** A link keeps its address only if it is itself what was asked for. */
export function writeExcerpts(excerpts: readonly Excerpt[], query: Query, placeOf = pageOf): string {
  const bare = write(excerpts, placeOf).length;
  for (let most = MOST_ADDRESSES; ; most--) {
    let kept = 0;
    const text = write(
      excerpts,
      placeOf,
      (label) => query.coverage(query.termsIn(label)) > 0.5 && kept++ < most,
    );
    if (text.length <= bare + LONGEST_ADDRESSES) return text;
  }
}

/** Joins neighbours, and the rows of one table. All else stays in the order of its rank. */
function group(passages: readonly Passage[]): Excerpt[] {
  const excerpts: Excerpt[] = [];
  for (const passage of passages) {
    const onPage = excerpts.filter(([first]) => first!.page === passage.page);
    const above = onPage.find((excerpt) => follows(passage, excerpt.at(-1)!));
    const below = onPage.find(([first]) => first === passage.next && follows(first!, passage));
    if (above) above.push(passage);
    else if (below) below.unshift(passage);
    else excerpts.push([passage]);
  }
  return excerpts;
}

function follows(passage: Passage, last: Passage): boolean {
  if (passage.headings !== last.headings || passage.isRow !== last.isRow) return false;
  const isSameTable = passage.isRow && passage.lead === last.lead;
  return last.next === passage || (isSameTable && last.text.endsWith('\n'));
}

const pageOf: PlaceOf = ({ page }) => `page ${page}`;

function write(
  excerpts: readonly Excerpt[],
  placeOf = pageOf,
  keepsAddress?: (label: string) => boolean,
): string {
  return excerpts
    .map((excerpt) =>
      `${labelOf(excerpt[0]!, placeOf)}\n${withoutAddresses(bodyOf(excerpt), keepsAddress)}`.trim(),
    )
    .join('\n\n');
}

function labelOf(passage: Passage, placeOf: PlaceOf): string {
  const titles = passage.headings.slice(-2).map(({ title }) => oneLine(title, LONGEST_HEADING));
  return `[${placeOf(passage)}] ${titles.join(' > ')}`.trim();
}

/** With what it needs to be read alone: its table's header or its term, and both fences of its code. */
function bodyOf(excerpt: Excerpt): string {
  const { lead, isRow, fenceBefore } = excerpt[0]!;
  const lines = [
    lead && shorten(lead, LONGEST_LEAD) + (isRow ? '' : ' …'),
    fenceBefore && shorten(fenceBefore, LONGEST_HEADING),
    excerpt
      .map(({ text }) => text)
      .join('')
      .replace(/^\n+/, '')
      .trimEnd(),
    excerpt.at(-1)!.fenceAfter?.match(/^(?:`+|~+)/)?.[0],
  ];
  return lines.filter(Boolean).join('\n');
}
