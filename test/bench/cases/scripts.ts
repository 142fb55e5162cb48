import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startHttpServer } from '../../support/http-server';
import { findTool } from '../../support/tools';
import { bodyOf, inTurns, medianOf, post } from '../load';
import { atMost, under } from '../rows';

const COMMANDS = 100;
const ROW = '2027-01-05,Oban,rain,6\n';
const ROWS = Math.floor(10_000_000 / ROW.length);
const OK = '"status":"ok"';

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function scripts(stage) {
  const csv = ROW.repeat(ROWS);
  const site = await startHttpServer((_, response) =>
    response.writeHead(200, { 'content-type': 'text/csv' }).end(csv),
  );
  const rows = [];
  for (const sandbox of ['bubblewrap', 'virtual']) {
    const { url } = await stage.world({ env: { SHELL_SANDBOX: sandbox, WEB_ALLOW_HOSTS: site.host } });
    rows.push(await pipe(url, site.url, sandbox), await script(url, sandbox));
  }
  await site.close();
  return rows;
}

async function pipe(url, siteUrl, sandbox) {
  const throughTheOs = async () =>
    (await post(url, bodyOf(`web open ${siteUrl} | grep -c ',6$'`), `${ROWS}`)).ms;
  const directly = () =>
    timed(async () => {
      const line = `${findTool('curl')} -s --noproxy '*' ${siteUrl} | grep -c ',6$'`;
      const [code] = await once(spawn('sh', ['-c', line], { stdio: ['ignore', 'pipe', 'inherit'] }), 'close');
      if (code !== 0) throw new Error(`curl and grep ended with ${code}`);
    });
  return under(2000, `A pipe of 10 MB, ${sandbox}`, ...(await inTurns(3, [throughTheOs, directly])), 'ms');
}

async function script(url, sandbox) {
  const loop = `shell run for i in $(seq ${COMMANDS}); do exo create_note "note $i" || exit; done`;
  const inOneScript = async () => (await post(url, bodyOf(loop), OK)).ms;
  const asRequests = () =>
    timed(async () => {
      for (let count = 1; count <= COMMANDS; count++) {
        await post(url, bodyOf(`exo create_note "note ${count}"`), OK);
      }
    });
  const times = await inTurns(
    3,
    [inOneScript, asRequests].map((measure) => () => medianOf(5, measure)),
  );
  return atMost(1.5, `${COMMANDS} notes from one script, ${sandbox}`, ...times, 'ms');
}
