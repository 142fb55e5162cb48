import { Store } from '@world/store';
import { join } from 'node:path';
import { startFakeOpenAi } from '../fakes/openai';
import { output, world as command } from './agent-script';
import { startHttpServer } from './http-server';
import { until } from './until';
import { startWorld } from './world';

const MODEL = 'gpt-6-luna';
const DAY_MS = 86_400_000;
const think = (content) => ({ step: 'think', content });

/** Each hosted agent's task, and what its model replies in turn. */
const plansFor = (site) => ({
  ferry: [
    'Check today’s sailings. If one is cancelled, post a short warning.',
    think('The timetable comes first. I will only post if something has changed.'),
    command(`web open ${site}/ferries`),
    command('exo create_note "The 9:00 to Oban was cancelled for wind."'),
    command('twitter post "The 9:00 to Oban is cancelled because of wind. The 13:30 sails as planned."'),
  ],
  tides: [
    'Write the week’s high tides into tides.csv.',
    command('file write tides.csv "day,high\nMon,06:12\nTue,06:58"'),
    output('tides.csv now has the high tides for Monday and Tuesday.'),
  ],
  invoices: [
    'Match December’s invoices with the payments.',
    command('inbox ask "Invoice 2041 was paid twice. Should I refund it, or keep it as credit?"'),
  ],
  digest: [
    'Summarise the harbour’s news for the weekly letter.',
    ...Array(8).fill(command('file read news.md')),
  ],
});

/** An installation with something on each of the console's pages: runs that wait, end and stop, and a month of usage. */
export async function startBusyWorld() {
  const model = await startFakeOpenAi();
  const site = await startHttpServer((_request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/plain' })
      .end('Sailings today\n\n9:00 to Oban: cancelled (wind)\n13:30 to Oban: on time'),
  );
  const plans = plansFor(site.url);
  model.always(({ messages }) => {
    const [, ...replies] = Object.values(plans).find(([task]) => messages[0].content.includes(task));
    return JSON.stringify(replies[messages.filter(({ role }) => role === 'assistant').length]);
  });
  const world = await startWorld({
    env: { ...model.env, AGENT_MODEL: MODEL, WORLD_PRICES: `${MODEL}=3/15`, WEB_ALLOW_HOSTS: site.host },
  });
  const close = () => Promise.all([world, model, site].map((server) => server.close()));
  try {
    return { world, close, ...(await fill(world, plans, site.url)) };
  } catch (error) {
    await close();
    throw error;
  }
}

async function fill(world, plans, site) {
  const post = async (path, body) => (await world.admin('POST', `/admin/${path}`, body)).body;
  const webhook = await post('webhooks', { url: `${site}/hooks/harbour` });
  await post('webhooks', { url: `${world.url}/no-such-route`, events: ['run.stopped'] });
  await post('operators', { name: 'on-call', role: 'approver' });
  await post('operators', { name: 'wallboard', role: 'viewer' });
  const rules = { approve: ['twitter post'], budgets: { 'web *': '5/h' }, spend: { usd: '20/d' } };
  const harbour = await post('keys', { name: 'harbour', ...rules });
  await post('keys', { name: 'office', allow: ['exo *', 'file *', 'inbox *', 'agent run'] });

  const [agents, runs] = [{}, {}];
  for (const [name, [task]] of Object.entries(plans)) {
    const key = ['ferry', 'tides'].includes(name) ? 'harbour' : 'office';
    const schedule = name === 'tides' ? { every: '12h' } : { cron: '0 7 29 2 *', timezone: 'Europe/London' };
    agents[name] = await post('agents', { key, name, task, schedule, instructions: 'Be brief and exact.' });
    runs[name] = await post(`agents/${agents[name].id}/runs`, { task });
  }
  await world.run('twitter post "The new waiting room opens on Monday."', {
    key: harbour.key,
    agent: 'notices',
  });
  await world.run(`exo create_note "${'Unbroken'.repeat(60)}"`, { agent: 'long'.repeat(16) });

  const [approval, question] = await until(async () => {
    const shown = await Promise.all(
      Object.values(runs).map(({ id }) => world.admin('GET', `/admin/runs/${id}`)),
    );
    const [ferry, tides, invoices, digest] = shown.map(({ body }) => body);
    const states = [ferry.waiting_for?.kind, tides.status, invoices.waiting_for?.kind, digest.status];
    expect(states).toEqual(['approval', 'completed', 'answer', 'stopped']);
    return [ferry.waiting_for.job, invoices.waiting_for.job];
  });
  await post(`agents/${agents.ferry.id}/messages`, { text: 'Leave out the weather forecast today.' });
  await addUsage(world, Object.values(agents));
  return { agents, runs, approval, question, webhook };
}

async function addUsage(world, agents) {
  const rows = Array.from({ length: 30 }).flatMap((_, daysAgo) =>
    agents.map(({ id, key, name }, index) => {
      const calls = 20 + ((daysAgo * 37 + index * 53) % 41) * (4 - index);
      const [input_tokens, output_tokens] = [calls * 3100, calls * 420];
      const day = new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);
      const nano_usd = input_tokens * 3000 + output_tokens * 15_000;
      return {
        day,
        account_id: key,
        account: key,
        agent: name,
        agent_id: id,
        model: MODEL,
        calls,
        input_tokens,
        output_tokens,
        nano_usd,
      };
    }),
  );
  const store = await Store.open({ dataDir: join(world.dir, '.world') });
  await store.usage.add(rows).finally(() => store.close());
}
