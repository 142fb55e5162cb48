import { type Box, enclosing, holds, isHeading, type Span, totalsOf } from './boxes';
import { ABSENT, type Features, share } from './features';
import { PHRASES, SECTIONS } from './phrases';
import { likenessTo, type PageAnalysis } from './page-analysis';

const NO_HEADING = 7;
const MAX_SECTION_TITLE_CHARACTERS = 80;

/** Measures what each block says, and how it is written. */
export function addTextFeatures(features: Features, page: PageAnalysis): void {
  const excerpts = page.blocks.map(({ text }) =>
    text.length > 400 ? `${text.slice(0, 300)} ${text.slice(-100)}` : text,
  );
  addForm(features, excerpts);
  addWords(features, page, excerpts);
  addSections(features, page);
}

function addForm(features: Features, excerpts: string[]): void {
  const count = (index: number, pattern: RegExp) => excerpts[index]!.match(pattern)?.length ?? 0;
  features.add('length', ({ counts }) => counts.length);
  features.add('links', ({ counts }) => counts.links);
  for (const name of ['linked', 'jumps', 'bold', 'italic', 'inControls'] as const) {
    features.add(name, ({ counts }) => share(counts[name], counts.length));
  }
  features.add('commas', ({ index }) => count(index, /[,，、.。]/g));
  for (const [name, pattern] of Object.entries({ digits: /\d/g, capitals: /[A-Z]/g, spaces: / /g })) {
    features.add(name, ({ index }) => share(count(index, pattern), excerpts[index]!.length));
  }
  features.add('heading', ({ box }) => (isHeading(box) ? Number(box.tag[1]) : NO_HEADING));
  for (const tag of ['p', 'li', 'pre', 'table']) features.add(`tag.${tag}`, ({ box }) => box.tag === tag);

  for (const name of ['length', 'linked', 'heading']) {
    const column = features.get(name);
    features.add(`before.${name}`, ({ index }) => column[index - 1] ?? ABSENT);
    features.add(`after.${name}`, ({ index }) => column[index + 1] ?? ABSENT);
  }
}

function addWords(features: Features, page: PageAnalysis, excerpts: string[]): void {
  const { blocks, metadata, root, title } = page;
  for (const [name, phrase] of Object.entries(PHRASES)) {
    features.add(`says.${name}`, ({ index }) => phrase.test(excerpts[index]!));
  }
  const seen = new Set<string>();
  features.add('repeats', ({ text }) => seen.size === seen.add(text).size);
  for (const name of ['title', 'description'] as const) {
    const likeness = likenessTo(metadata[name]);
    features.add(`like.${name}`, ({ text }) => likeness(text));
  }

  const longWordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const subject = new Set(longWordsOf([metadata.title, title?.text, metadata.description].join(' ')));
  const words = excerpts.map(longWordsOf);
  const all = totalsOf(blocks, ({ index }) => words[index]!.length);
  const onSubject = totalsOf(blocks, ({ index }) => words[index]!.filter((word) => subject.has(word)).length);
  const density = (span: Span) => share(onSubject(span), all(span));
  features.add('subject', ({ index }) => density({ start: index, end: index + 1 }));
  page.surroundings.forEach((boxes, level) =>
    features.add(`up${level + 1}.subject`, ({ index }) => share(density(boxes[index]!), density(root))),
  );
}

/** A heading such as "Related stories" speaks for the blocks after it, and for the rest of its box. */
function addSections(features: Features, page: PageAnalysis): void {
  const headingOf = (index: number) => page.headings[index]?.index ?? ABSENT;
  for (const [name, words] of Object.entries(SECTIONS)) {
    const sections = page.blocks.map(({ box, text }) =>
      isHeading(box) && text.length < MAX_SECTION_TITLE_CHARACTERS && words.test(text)
        ? enclosing(box, 2)
        : undefined,
    );
    let section: Box | undefined;
    features.add(`under.${name}`, ({ index }) => {
      section = sections[index] ?? (section && holds(section, index) ? section : undefined);
      return page.shareOf(section);
    });
    features.add(`headed.${name}`, ({ index }) => Boolean(sections[headingOf(index)]));
  }
  features.add('headed.linked', ({ index }) => Boolean(page.headings[index]?.counts.linked));
  features.add('headed.blocksAfter', ({ index }) => index - headingOf(index));
}
