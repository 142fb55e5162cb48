import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf, inTurns, percentile, post, throughput } from '../load';
import { atLeast, figure, under } from '../rows';

const OK = '"status":"ok"';

export async function help(stage) {
  const { url } = await stage.world();
  const reply = JSON.parse((await post(url, bodyOf('help'), OK)).text);
  const servers = [url, await stage.server('express', { reply }), await stage.server('bare', { reply })];

  const rows = [];
  for (const [name, bytes, target] of [
    ['two turns', 0, 1.2],
    ['a 90 KB history', 90_000, 1],
    ['a 1 MB history', 1_000_000, 0.85],
  ]) {
    const body = bodyOf('help', { bytes });
    const [ours, express, bare] = await inTurns(
      3,
      servers.map((server) => () => throughput(server, body, OK, { connections: 64, seconds: 1.5 })),
    );
    const row = atLeast(target, `\`help\` after ${name}`, ours, express, 'requests/s');
    rows.push({ ...row, baseline: `${row.baseline} (bare: ${figure(bare)})` });
  }
  return rows;
}

export async function pages(stage) {
  const { url } = await stage.world({ env: { WEB_ALLOW_HOSTS: '127.0.0.1' } });
  const site = await stage.server('page', { paragraphs: 5000 });
  let opened = 0;
  const openPages = () =>
    Promise.all(Array.from({ length: 20 }, () => post(url, bodyOf(`web open ${site}/${opened++}`), OK)));

  async function helpDuring(work) {
    let isDone = false;
    const done = work.finally(() => (isDone = true));
    const times = [];
    while (!isDone) {
      times.push((await post(url, bodyOf('help'), OK)).ms);
      await sleep(2);
    }
    await done;
    return percentile(times, 0.99);
  }
  const [idle, busy] = await inTurns(1, [() => helpDuring(sleep(1500)), () => helpDuring(openPages())]);
  return [under(50, '`help` while 20 pages of 500 KB are parsed, p99', busy, idle, 'ms')];
}
