import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startHttpServer } from '../../support/http-server';
import { percentile } from '../load';
import { figure } from '../rows';
import { FRESH, TUNING } from './find-questions';

const MANUALS = '/usr/share/doc';
const TARGET_CHARACTERS = 6000;

/** Asks each question with one `--find`, and counts the whole screens that hold the answer. */
export async function find(stage) {
  if (![...TUNING, ...FRESH].every(([page]) => existsSync(join(MANUALS, page)))) {
    throw new Error('This case needs the Debian packages postgresql-doc-15 and python3.11-doc.');
  }
  const site = await startHttpServer(async ({ path }, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(await readFile(join(MANUALS, path))),
  );
  const world = await stage.world({ env: { WEB_ALLOW_HOSTS: site.host } });

  async function measure(name, questions) {
    const sizes = [];
    let [inOne, inTwo] = [0, 0];
    for (const [page, words, answer, otherWords] of questions) {
      const ask = async (words) => (await world.run(`web open ${site.url}/${page} --find ${words}`)).screen;
      const first = await ask(words);
      const second = answer.test(first) || !otherWords ? '' : await ask(otherWords);
      sizes.push(first.length);
      if (answer.test(first)) inOne++;
      else console.error(`Missed at first: ${page} --find ${words}`);
      if (answer.test(first + second) && first.length + second.length <= TARGET_CHARACTERS) inTwo++;
    }
    return {
      name: `Facts found by \`--find\`, ${name}`,
      ours: `${inOne} in one turn, ${inTwo} in two`,
      baseline: `${questions.length} questions`,
      ratio: `screens: median ${figure(percentile(sizes, 0.5))}, most ${figure(Math.max(...sizes))}`,
      target: `2 turns, ${figure(TARGET_CHARACTERS)} characters`,
      met: inTwo === questions.length,
    };
  }
  try {
    return [await measure('tuning set', TUNING), await measure('fresh set', FRESH)];
  } finally {
    await site.close();
  }
}
