import { setTimeout as sleep } from 'node:timers/promises';
import { startHttpServer } from '../support/http-server';

/** Every command's text holds an id of this form, which shows up in its effect. */
export const idOf = (number) => `cmd${number}x`;
export const idsIn = (text) => text.match(/\bcmd\d+x\b/g) ?? [];

/** Counts what commands did, without asking the ledger: the calls of the `lab` plugin as they come, and what is read back. */
export async function startEffects() {
  const runs = new Map();
  const count = (text) => idsIn(text).forEach((id) => runs.set(id, (runs.get(id) ?? 0) + 1));
  // A call is `<id> <milliseconds to take>`. It has had its effect as soon as it arrives.
  const lab = await startHttpServer(async ({ body }, response) => {
    count(`${body}`);
    response.write('Begun. ');
    await sleep(Number(`${body}`.split(' ')[1]), undefined, { ref: false });
    response.end('Done.');
  });

  return {
    labUrl: lab.url,
    count,
    runsOf: (id) => runs.get(id) ?? 0,
    /** Adds the notes and posts of one agent. */
    async readBack(read) {
      for (const first of ['exo notes', 'twitter profile']) {
        for await (const page of pagesOf(first, read)) count(page);
      }
    },
    close: lab.close,
  };
}

/** Each page of a list, without its frame, where notices name commands too. */
export async function* pagesOf(first, read) {
  const following = new RegExp(`^Next:.*?\\b(${first} [^|\\n]*?--(?:page|cursor) \\w+)`, 'ms');
  for (let command = first; command; command = following.exec(await read(command))?.[1]) {
    yield await read(command, { 'X-World-Frame': 'none' });
  }
}
