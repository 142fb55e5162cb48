import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { brotliDecompressSync } from 'node:zlib';
import { Layout } from '../../libs/web/src/extract/content/layout';
import model from '../../libs/web/src/extract/content/model.json';
import { featuresOf } from '../../libs/web/src/extract/content/page-features';
import { PageAnalysis } from '../../libs/web/src/extract/content/page-analysis';
import { extractHtml, readPage } from '../../libs/web/src/extract/html';
import { examplesOf, f1Of } from './labels';
import { fit } from './xgboost';

const MODEL = require.resolve('../../libs/web/src/extract/content/model.json');
const FOLDS = 5;
const USAGE = 'Usage: npm run train -- [--check] <labelled pages.jsonl.br>...';

/** `npm run train`: fits the model of the main content, or with `--check` scores it on sites that it has not seen. */
async function main() {
  const { values, positionals } = parseArgs({
    options: { check: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (positionals.length === 0) throw new Error(USAGE);
  const pages = positionals.flatMap((file) =>
    brotliDecompressSync(readFileSync(file))
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
  await forEach(pages, (page) => {
    const { body, head } = readPage(page.html);
    const analysis = new PageAnalysis(new Layout(body), head.metadata);
    page.features = featuresOf(analysis);
    page.examples = examplesOf(
      analysis.blocks.map(({ text }) => text),
      page.text,
    );
  });
  if (values.check) await crossValidate(pages);
  else save(fit(pages));
}

function save({ features, trees }) {
  const lines = trees.map((tree) => JSON.stringify(tree)).join(',\n');
  writeFileSync(MODEL, `{"features":${JSON.stringify(features)},\n"trees":[\n${lines}\n]}\n`);
}

async function crossValidate(pages) {
  const siteOf = ({ url, id }) => URL.parse(url)?.hostname.replace(/^www\./, '') ?? id;
  for (const page of pages) {
    page.fold = hash('md5', siteOf(page), 'buffer').readUInt16BE() % FOLDS;
  }
  for (let fold = 0; fold < FOLDS; fold++) {
    // The reader shares this object, and so uses the trees of this fold.
    Object.assign(model, fit(pages.filter((page) => page.fold !== fold)));
    await forEach(
      pages.filter((page) => page.fold === fold),
      (page) => {
        const { text } = extractHtml(page.html, 'https://site.example/');
        page.f1 = f1Of(text.replace(/!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)/g, ' '), page.text);
      },
    );
  }
  const types = [...new Set(pages.map(({ type }) => type))].sort();
  const groups = {
    ...Object.fromEntries(types.map((type) => [type, pages.filter((page) => page.type === type)])),
    'article, marked as news': pages.filter(
      ({ type, html }) => type === 'article' && html.includes('NewsArticle'),
    ),
    all: pages,
  };
  const rowOf = (some) => ({
    pages: some.length,
    f1: (some.reduce((sum, { f1 }) => sum + f1, 0) / some.length).toFixed(3),
  });
  console.table(Object.fromEntries(Object.entries(groups).map(([name, some]) => [name, rowOf(some)])));
}

/** A parsed page is freed only once the event loop has turned. */
async function forEach(pages, use) {
  for (const page of pages) await setImmediate(use(page));
}

void main();
