import { agentIdOf, spendPattern } from '@world/store';
import { sql } from 'kysely';

const LATER = Date.parse('2100-01-01');
const HOOK = {
  id: 'hook',
  url: 'http://127.0.0.1/',
  secret: 's',
  events: '["approval.waiting"]',
  created_at: 1,
};

/** Registers an agent of the default key, and gives it a row in every table that holds agents' data. */
export async function fillAgent(store, name) {
  const [accountId, id] = ['default', agentIdOf('default', name)];
  const owned = { account_id: accountId, agent_id: id };
  const insert = (table, row) => store.db.insertInto(table).values(row).execute();
  await store.accounts.admitAgents(accountId, new Map([[id, name]]), 100);
  await store.webhooks.add(HOOK, 1);

  await store.hostedAgents.save(
    { ...owned, definition: '{"task":"Count"}', state: '{}', version: 1 },
    'agent.triggers',
  );
  await store.notes.create(id, 'High tide is at six.\0');
  await store.variables.set(id, 'PORT_NAME', 'Brest');
  await store.drafts.add(id, { text: 'A draft' });
  await store.images.add(
    { type: 'image/png', bytes: Buffer.from([0, 92, 255]) },
    'http://127.0.0.1',
    LATER,
    id,
  );
  await store.blobs.add([Buffer.from('shared')], { agentId: id, expiresAt: LATER, sharedAs: 'chart.txt' });
  await store.pins.put({ agent_id: id, queue: 'shell', worker: 'w1', loss_notice: '', seen_at: 1 });
  await store.browserProfiles.claim(id, 'tab');
  const cookies = [{ name: 'session', value: 'crumbs', domain: 'shop.example' }];
  await store.browserProfiles.change(id, {
    tab_id: null,
    storage_state: JSON.stringify({ cookies, origins: [] }),
  });
  const limits = { keptMs: 3_600_000, bytesPerKey: 1e6, copiesPerKey: 100 };
  await store.pageCopies.put({ id, account: 'default' }, 'page', Buffer.from('text'), limits);
  await insert('budgets', {
    account_id: accountId,
    pattern: spendPattern('usd', id),
    opened_at: 1,
    used: 5e9,
  });

  const plan = {
    id: `r${name}`,
    content: '{"kind":"reminder","text":"Look"}',
    due_at: LATER,
    seen: null,
    failures: 0,
  };
  await store.plans.add({ ...owned, ...plan }, 'inbox.reminders');
  const recipients = [{ accountId, agentId: id }];
  await store.messages.deliver({
    recipients,
    kind: 'agent',
    content: { text: 'Hello' },
    chain: { hops: 1, since: 1 },
  });

  const cost = { input_tokens: 1, output_tokens: 2, usd: 0.1 };
  const run = {
    id: `run_${name}`,
    origin: 'client',
    brief: '{"task":"Count"}',
    status: 'completed',
    version: 0,
  };
  await store.runs.insert(
    { ...owned, ...run, ...cost, state: '{}', created_at: 1, ended_at: LATER },
    'agent.runs',
  );
  await store.runs.change(run, {}, { from: 0, steps: ['{"step":"thought","text":"Hm","at":1}'], cost });

  const job = {
    id: `j${name}`,
    invocation: '{"line":"lab make it"}',
    state: 'held',
    request_slot: `try-${name}:0`,
  };
  await store.attempts.replace({
    request_key: name,
    id: `try-${name}`,
    fingerprint: name,
    expires_at: LATER,
  });
  await insert('jobs', { ...owned, ...job, watcher: '', watched_at: 1, created_at: 1 });
  await store.jobs.change({ id: job.id }, ['held'], { state: 'ended', ended_at: LATER });

  const handle = `default/${name}`;
  const { id: memberId } = await store.timeline.members.join(id, handle);
  const postId = await store.timeline.posts.add({ authorId: memberId, text: 'A post', mentions: [handle] });
  await store.timeline.posts.like(postId, memberId);
  return { id, name, accountId, key: 'default', memberId, postId };
}

/** Every row of the database, in a form that is the same on SQLite and PostgreSQL. */
export async function rowsByTable({ db }) {
  const tables = (await db.introspection.getTables()).filter(
    ({ name, isView }) => !isView && !name.startsWith('notes_search'),
  );
  const all = {};
  for (const { name } of tables) {
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(db);
    all[name] = rows.map((row) => JSON.stringify(row, Object.keys(row).concat('data').sort())).sort();
  }
  return all;
}
