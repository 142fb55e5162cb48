import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from './child';
import { codeBlocksOf } from './docs';
import { until } from './until';
import { ROOT, WORLD_BIN } from './world';

/** Ids and secrets, which a page may cut short with `…`. */
const GENERATED = /\b(?:wi|whsec|world_code)_[\w+/=]*…?|\b(?:[a-z]+_|j)?[0-9a-f]{12,}\b/g;
const TIME = /\d{4}-\d\d-\d\d[ T][\d:.]+Z?/g;
/** A reader repeats these until what happens in the background has happened. */
const ONLY_LOOKS = /^world (approvals$|runs (--|show)|audit)/;

/** Leaves out ids, times, the durations in a table, and the widths of its columns. */
const withoutWhatVaries = (text) =>
  text
    .replace(GENERATED, '<id>')
    .replace(TIME, '<time>')
    .replace(/\d+ min ago/g, 'just now')
    .replace(/(?<=<time>.* {2})\d+(?= {2})/g, '<number>')
    .replace(/(?<=\S) {2,}/g, '  ')
    .trim();

/** On a page, a line with only `…` stands for any lines. */
function patternOf(shown) {
  const parts = withoutWhatVaries(shown).split(/^…$/m);
  return new RegExp(`^${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('[^]*')}$`);
}

/** One shell, in which a test types a page's commands as its reader would. */
export class Terminal {
  #shell;
  #typed = 0;
  #real;

  /** `real` has what to type in place of the page's own words, such as an address. */
  constructor({ cwd, env, real = {} }) {
    this.#real = new Map(Object.entries(real));
    this.#shell = new Child('sh', [], { cwd, env: { PATH: process.env.PATH, ...env } });
    this.#shell.process.stdin.write(`world() { "${process.execPath}" "${WORLD_BIN}" "$@"; }\n`);
  }

  /** Gives all that the command printed. */
  async type(command) {
    const line = this.withRealValues(command);
    const mark = `#${++this.#typed}#`;
    this.#shell.process.stdin.write(`echo '${mark}'; { ${line}\n} </dev/null 2>&1; echo '${mark}'\n`);
    return (await this.#shell.waitFor(new RegExp(`${mark}\n([^]*)${mark}`)))[1];
  }

  /** Types each `$` line of a page's `console` blocks, and expects the output that the page shows below it. */
  async follow(page) {
    const steps = [
      ...codeBlocksOf(page, 'console')
        .join('')
        .matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm),
    ];
    expect(steps).not.toEqual([]);
    for (const [, command, shown] of steps) {
      const check = () => this.#expectOutput(command, shown);
      await (ONLY_LOOKS.test(command) ? until(check, 60_000) : check());
    }
  }

  /** The page's text, with the ids that were really printed in place of those that it shows. */
  withRealValues(text) {
    return [...this.#real].reduce((result, [shown, real]) => result.replaceAll(shown, real), text);
  }

  close() {
    this.#shell.process.stdin.end();
    return this.#shell.exited;
  }

  async #expectOutput(command, shown) {
    const output = await this.type(command);
    expect(withoutWhatVaries(output)).toMatch(patternOf(shown));
    const generated = output.match(GENERATED);
    shown.match(GENERATED)?.forEach((text, index) => {
      if (!this.#real.has(text)) this.#real.set(text, generated[index]);
    });
  }
}

/** A terminal in the folder of a running `world`, which gets the clone's examples. */
export function openTerminal(world, env = {}) {
  symlinkSync(join(ROOT, 'examples'), join(world.dir, 'examples'));
  return new Terminal({ cwd: world.dir, env: { ...world.env, WORLD_URL: world.url, ...env } });
}
