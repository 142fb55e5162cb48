import { Controller, Post } from '@nestjs/common';
import { script } from '@test/support/agent-script';
import { ADMIN_KEY } from '@test/support/gateway-driver';
import { useHostedOs } from '@test/support/hosted-os';
import { addOperator, bearer, call, signIn } from '@test/support/operators';
import { clock, START } from '@test/support/test-os';
import { Store } from '@world/store';
import { AdminModule } from '../../apps/gateway/src/admin/admin.module';
import { DESCRIPTIONS, WITHOUT_A_ROW } from '../../apps/gateway/src/admin/audit/route-changes';
import { ForAdmins } from '../../apps/gateway/src/auth/key.decorators';

@Controller('admin/gadgets')
@ForAdmins()
class GadgetsController {
  @Post(':id')
  polish() {
    return { secret: 'shiny' };
  }
}
Reflect.getMetadata('controllers', AdminModule).push(GadgetsController);

const startOs = useHostedOs();
let os, token;
beforeEach(async () => {
  os = await startOs();
  token = await addOperator(os, 'owner', 'admin');
});
const change = async (method, path, body) =>
  (await call(os, method, `/admin/${path}`, bearer(token), body)).body;
const page = async (query) => (await os.admin('GET', `/admin/audit?${query}`)).body;
const ranOf = async (query) => (await page(query)).data.map(({ ran }) => ran);
/** Past the route, which would first write what waits in memory. */
const stored = async () => {
  const rows = await os.app.get(Store).audit.list({ operator: 'owner', after: 0, limit: 100 });
  return rows.map(({ action, account, agent, ran }) => [action, account, agent, ran]);
};

describe("an operator's change", () => {
  it('has a row by the time of its reply, with its target and no secret', async () => {
    await change('POST', 'keys', { name: 'crew', allow: ['exo *'] });
    await change('PATCH', 'keys/crew', { allow: null });
    await change('POST', 'keys/crew/rotate');
    await change('POST', 'pause', { hard: true });
    await change('POST', 'resume', { key: 'crew' });
    const { id } = await change('POST', 'agents', { key: 'crew', name: 'scout', instructions: 'Be\nbrief' });
    await change('PATCH', `agents/${id}`, { paused: true });
    await change('POST', `agents/${id}/messages`, { text: `Use ${ADMIN_KEY}` });
    await change('DELETE', 'keys/crew');
    await change('POST', 'operators', { name: 'desk', role: 'approver' });
    await change('DELETE', 'operators/desk');
    expect(await stored()).toEqual([
      ['key.create', 'crew', '', 'Created the key crew: allow ["exo *"]'],
      ['key.change', 'crew', '', 'Changed the key crew: allow cleared'],
      ['key.rotate', 'crew', '', 'Rotated the key crew'],
      ['pause', '', '', 'Hard-paused all keys'],
      ['resume', 'crew', '', 'Resumed the key crew'],
      ['agent.define', 'crew', 'scout', 'Defined the agent: instructions "Be brief"'],
      ['agent.change', 'crew', 'scout', 'Changed the agent: paused true'],
      ['agent.message', 'crew', 'scout', 'Sent the message "Use [hidden]"'],
      ['key.revoke', 'crew', '', 'Revoked the key crew'],
      ['operator.create', '', '', 'Added the operator desk as approver'],
      ['operator.remove', '', '', 'Removed the operator desk'],
    ]);
  });

  it('names the agent of a task, a file, an export or a deletion, also when it is gone', async () => {
    const { id } = await change('POST', 'agents', { key: 'default', name: 'scout' });
    await change('PUT', `agents/${id}/files/in/a%20b.txt`, 'text');
    await change('GET', `agents/${id}/export`);
    const task = script('lab look hold');
    const run = await change('POST', `agents/${id}/runs`, { task });
    await change('POST', `runs/${run.id}/cancel`);
    await clock.advanceUntil(change('DELETE', `agents/${id}`));
    await change('GET', `agents/${id}/export`);
    const rows = await stored();
    expect(rows.map(([, key, agent]) => `${key} ${agent}`)).toEqual(Array(6).fill('default scout'));
    expect(rows.map(([, , , ran]) => ran)).toEqual([
      'Defined the agent',
      'Uploaded the file in/a b.txt',
      "Began an export of the agent's data",
      `Started ${run.id} with the task ${JSON.stringify(task)}`,
      `Cancelled ${run.id}`,
      'Deleted the agent and all its data',
    ]);
  });

  it('records the export of an agent whose key has been revoked', async () => {
    await os.admin('POST', '/admin/keys', { name: 'crew' });
    const { id } = (await os.admin('POST', '/admin/agents', { key: 'crew', name: 'scout' })).body;
    await os.admin('DELETE', '/admin/keys/crew');
    await change('GET', `agents/${id}/export`);
    expect((await stored()).at(-1)).toEqual([
      'agent.export',
      '',
      'scout',
      "Began an export of the agent's data",
    ]);
  });

  it("holds only the origin of a webhook's address", async () => {
    const url = `${os.url}/private/path?token=private`;
    const { id } = await change('POST', 'webhooks', { url, events: ['run.stopped'] });
    await change('DELETE', `webhooks/${id}`);
    expect((await stored()).map(([, , , ran]) => ran)).toEqual([
      `Added the webhook ${id} to ${os.url}: events ["run.stopped"]`,
      `Removed the webhook ${id}`,
    ]);
  });

  it('is recorded on a route that has no description', async () => {
    await change('POST', 'gadgets/7?secret=shiny', { secret: 'shiny' });
    expect(await stored()).toEqual([['post', '', '', 'POST /admin/gadgets/7']]);
  });

  it('is not made of reads, refused requests or signing in', async () => {
    await change('GET', 'keys');
    await change('DELETE', 'keys/nobody');
    await change('PATCH', 'agents/a%00', { paused: true });
    await change('POST', 'session/codes');
    await call(os, 'DELETE', '/admin/session', await signIn(os, token));
    expect(await stored()).toEqual([]);
  });

  it('is described only for routes that exist', () => {
    const routes = [...Object.keys(DESCRIPTIONS), ...WITHOUT_A_ROW].map((route) => route.split(' '));
    const server = os.app.getHttpAdapter().getInstance();
    expect(routes.filter(([method, url]) => !server.findRoute({ method, url }))).toEqual([]);
  });

  it('is listed, if made with the admin key, only when asked for', async () => {
    await os.run('lab look around');
    await change('POST', 'pause');
    const [added, looked, paused] = [
      'Added the operator owner as admin',
      'lab look around',
      'Paused all keys',
    ];
    expect(await ranOf('')).toEqual([paused, looked]);
    expect(await ranOf('kind=all')).toEqual([paused, looked, added]);
    expect(await ranOf('kind=changes')).toEqual([paused, added]);
    expect(await ranOf('kind=commands')).toEqual([looked]);
    expect(await ranOf('operator=admin+key')).toEqual([added]);
  });
});

describe('the list', () => {
  it('pages back, and filters by time and text', async () => {
    for (const text of ['one', 'two', 'three']) {
      await os.run(`lab look ${text}`);
      clock.jump(1000);
    }
    const first = await page('limit=2');
    expect(first).toMatchObject({ data: [{ ran: 'lab look three' }, {}], has_more: true });
    expect(await page(`limit=1&before=${first.data[1].id}`)).toMatchObject({
      data: [{ ran: 'lab look one' }],
      has_more: false,
    });
    expect(await ranOf(`search=LOOK+T&until=${new Date(START + 1000).toISOString()}`)).toEqual([
      'lab look two',
    ]);
  });

  it('names the field that is wrong', async () => {
    const wrong = [
      'search=%00',
      'search=a&search=b',
      'job=%00',
      'kind=any',
      'until=2027-W01',
      'before=-1',
      'who=x',
    ];
    for (const query of wrong) {
      for (const route of ['audit', 'audit/export']) {
        const { status, body } = await os.admin('GET', `/admin/${route}?${query}`);
        expect([status, body.error.param]).toEqual([400, query.split('=')[0]]);
      }
    }
  });
});

describe('the export', () => {
  const HEADER =
    '\uFEFFid,at,key,agent,operator,environment,action,status,duration_ms,tokens,job,typed,ran\r\n';
  const row = { at: 0, account: 'csv', agent: '', typed: 't', environment: 'e', action: 'a', status: 'ok' };
  const add = (texts) =>
    os.app.get(Store).audit.add(texts.map((ran) => ({ ...row, ran, duration_ms: 1, tokens: 2, job: null })));
  async function download() {
    const response = await fetch(`${os.url}/admin/audit/export?key=csv`, { headers: bearer(token) });
    expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8');
    return Buffer.from(await response.arrayBuffer()).toString();
  }

  it('has one header and every match, in as many batches as that takes', async () => {
    expect(await download()).toBe(HEADER);
    const texts = Array.from({ length: 600 }, (_, n) => `${n}`);
    await add(texts);
    const lines = (await download()).slice(HEADER.length).trimEnd().split('\r\n');
    expect(lines.map((line) => /"(\d+)"$/.exec(line)[1])).toEqual(texts.reverse());
  });

  it('keeps text as text', async () => {
    const cells = [
      ...['=1+1', '+1', '-1', '@A1', '\t=1', ' =1', '\n=1', '＝1'].map((text) => [text, `"'${text}"`]),
      ['café\n=1,"2"', '"café\n=1,""2"""'],
      ['x'.repeat(40_000), `"${'x'.repeat(32_000)}… (cut from 40000 characters)"`],
    ];
    await add(cells.map(([text]) => text));
    const lines = (await download()).slice(HEADER.length, -2).split('\r\n').reverse();
    expect(lines.map((line) => line.split(',"t",')[1])).toEqual(cells.map(([, cell]) => cell));
  });
});
