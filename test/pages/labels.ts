/** How many words in a row must match. */
const RUN = 4;
/** A page weighs about 100 in all. These bound the weight of one block. */
const [LIGHTEST, HEAVIEST] = [0.6, 25];

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** The blocks to learn from, each weighted by how far it can move its page's F1. */
export function examplesOf(texts, labelled) {
  const labels = labelsOf(texts, labelled);
  const wanted = wordsOf(labelled).length;
  // Where scripts supply the content, the labels say nothing about the blocks.
  if (wanted === 0 || f1Of(texts.filter((_, index) => labels[index] > 0.5).join(' '), labelled) < 0.5) {
    return [];
  }
  const sizes = texts.map((text) => wordsOf(text).length);
  const expected = Math.max(150, 0.85 * wanted + 0.15 * sizes.reduce((sum, size) => sum + size));
  let owed = 0;
  return labels.flatMap((label, index) => {
    const weight = Math.min(HEAVIEST, (100 * (sizes[index] + 1)) / expected);
    if (weight >= LIGHTEST) return { index, label, weight };
    // Most blocks are a word or two of a menu, and one stands for several.
    if ((owed += weight) < LIGHTEST) return [];
    owed -= LIGHTEST;
    return { index, label, weight: LIGHTEST };
  });
}

/**
 * For each text, the share of its words that belong to the labelled content. A word of the label is used once,
 * so a teaser that repeats a paragraph gets nothing. Long texts go first, since they match by less chance.
 */
export function labelsOf(texts, labelled) {
  const unused = wordsOf(labelled);
  const places = new Map();
  unused.forEach((word, place) => places.get(word)?.push(place) ?? places.set(word, [place]));
  const follows = (run, place) => run.every((word, step) => unused[place + step] === word);

  function take(words) {
    let taken = 0;
    const length = Math.min(RUN, words.length);
    for (let start = 0; start + length <= words.length;) {
      const run = words.slice(start, start + length);
      let place = places.get(run[0])?.find((place) => follows(run, place));
      if (place === undefined) start++;
      else {
        for (; start < words.length && unused[place] === words[start]; start++, taken++) unused[place++] = '';
      }
    }
    return taken / words.length;
  }

  const blocks = texts.map((text, index) => ({ index, words: wordsOf(text), label: 0 }));
  const [long, short] = [(count) => count >= 8, (count) => count > 0 && count < 8].map((fits) =>
    blocks.filter(({ words }) => fits(words.length)),
  );
  for (const block of long.sort((a, b) => b.words.length - a.words.length)) block.label = take(block.words);
  const content = long.filter(({ label }) => label > 0.5);
  const distances = blocks.map(({ index }) =>
    Math.min(1e6, ...content.map((block) => Math.abs(block.index - index))),
  );
  const rank = ({ index, words }) => distances[index] / words.length;
  for (const block of short.sort((a, b) => rank(a) - rank(b))) block.label = take(block.words);
  return blocks.map(({ label }) => label);
}

/** The F1 of the words of a text against those of the labelled content, in any order. */
export function f1Of(text, labelled) {
  const [found, wanted] = [wordsOf(text), wordsOf(labelled)];
  const left = new Map();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  const hits = found.filter((word) => left.get(word) > 0 && left.set(word, left.get(word) - 1)).length;
  return found.length + wanted.length === 0 ? 1 : (2 * hits) / (found.length + wanted.length);
}
