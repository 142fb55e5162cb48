import { output, script } from '@test/support/agent-script';
import { advanceUntil, useHostedOs } from '@test/support/hosted-os';
import { clock } from '@test/support/test-os';

const startOs = useHostedOs();
const model = 'world-agent';
const SLOW = script('lab make hold', output('Ready.'));

const addKey = async (os, rules) =>
  (await os.admin('POST', '/admin/keys', { name: 'team', ...rules })).body.key;

function retrieveWith(responses, id, status) {
  return advanceUntil(async () => {
    const response = await responses.retrieve(id);
    expect(response.status).toBe(status);
    return response;
  });
}

/** Reads events up to one of this type, and then hangs up. */
async function read(stream, lastType) {
  const events = [];
  for await (const event of await stream) if (events.push(event) && event.type === lastType) break;
  return events;
}

it('answers a task, and takes an earlier response as context, with the one before that', async () => {
  const { responses } = (await startOs()).client();
  const create = (body) => clock.advanceUntil(responses.create({ model, ...body }));
  const first = await create({ input: script(output('One.')), instructions: 'Be brief.' });
  expect(first).toMatchObject({ status: 'completed', output_text: 'One.', instructions: 'Be brief.' });
  expect(first.id).toBe(first.world.run.id);
  expect(await responses.retrieve(first.id)).toEqual(first);

  const second = await create({ input: script(output('Two.')), previous_response_id: first.id });
  const third = await create({ input: 'And now?', previous_response_id: second.id });
  expect(third.output_text).toMatch(
    /Assistant: One.\n\nUser: SCRIPT .*\n\nAssistant: Two.\n\nNow:\nAnd now\?$/,
  );
  expect(third.previous_response_id).toBe(second.id);
});

it('streams progress as a reasoning item', async () => {
  const { responses } = (await startOs()).client();
  const stream = responses.stream({ model, input: script('lab make tea', output('Ready.')) });
  const deltas = [];
  stream.on('response.output_text.delta', ({ delta }) => deltas.push(delta));
  expect(await clock.advanceUntil(stream.finalResponse())).toMatchObject({
    status: 'completed',
    output: [
      { type: 'reasoning', summary: [{ text: 'Running: lab make tea\n\nlab make: ok\n\n' }] },
      { type: 'message', content: [{ text: 'Ready.' }] },
    ],
  });
  expect(deltas).toEqual(['Ready.']);
});

it('says in words, and in its status, that a run has outlasted the wait', async () => {
  const { responses } = (await startOs({ env: { WORLD_WAIT_SECONDS: '20' } })).client();
  const events = await clock.advanceUntil(read(responses.create({ model, input: SLOW, stream: true })));
  const { type, response } = events.at(-1);
  expect([type, response.status]).toEqual(['response.incomplete', 'in_progress']);
  expect(response.output.at(-1).content[0].text).toContain(response.id);
});

describe('in the background', () => {
  const start = (responses, input, body) => responses.create({ model, input, background: true, ...body });

  it('answers at once, and can be retrieved until it has completed', async () => {
    const os = await startOs();
    const { responses } = os.client();
    const { id, ...created } = await start(responses, SLOW);
    expect(created).toMatchObject({ status: 'queued', background: true, output: [] });
    await os.runWith(id, 'waiting');
    expect(await responses.retrieve(id)).toMatchObject({
      status: 'in_progress',
      output_text: '',
      world: { run: { status: 'waiting' }, commands: [{ status: 'pending' }] },
    });
    (await os.lab.call('hold')).end();
    const done = await retrieveWith(responses, id, 'completed');
    expect(done).toMatchObject({
      id,
      output_text: 'Ready.',
      background: true,
      created_at: created.created_at,
    });
    expect((await responses.cancel(id)).status).toBe('completed');
  });

  it('is cancelled with its command, however often that is asked', async () => {
    const os = await startOs();
    const { responses } = os.client();
    const { id } = await start(responses, SLOW);
    await os.runWith(id, 'waiting');
    const replies = [await responses.cancel(id), await responses.cancel(id), await responses.retrieve(id)];
    expect(replies.map(({ status }) => status)).toEqual(['cancelled', 'cancelled', 'cancelled']);
    const { context } = await os.lab.call('hold');
    await advanceUntil(() => expect(context.signal.aborted).toBe(true));
  });

  it('is queued while it awaits approval, and a cancel withdraws that', async () => {
    const os = await startOs();
    const { responses } = os.client({ key: await addKey(os, { approve: ['agent run'] }) });
    const { id, status } = await start(responses, 'Make tea');
    expect(status).toBe('queued');
    await responses.cancel(id);
    expect((await os.admin('GET', '/admin/approvals')).body.data).toEqual([]);
  });

  it('is incomplete at a limit, and failed after an error or a denial', async () => {
    const os = await startOs();
    const { responses } = os.client();
    const thoughts = Array.from({ length: 51 }, () => JSON.stringify({ step: 'think', content: 'Hm.' }));
    os.model.reply(thoughts.join('\n'), { error: 'credit' });
    const long = await retrieveWith(responses, (await start(responses, 'Think')).id, 'incomplete');
    expect([long.world.run.reason, long.output_text]).toEqual([
      'max-steps',
      expect.stringContaining('50 steps'),
    ]);
    const broken = await retrieveWith(responses, (await start(responses, 'Go')).id, 'failed');
    expect(broken.error.message).toMatch(/credit|quota/);
    const denied = await start(os.client({ key: await addKey(os, { allow: ['lab *'] }) }).responses, 'Go');
    expect(denied).toMatchObject({
      status: 'failed',
      error: { message: expect.stringContaining('agent run') },
    });
  });

  it('streams past the usual wait, and is resumed after the last event that was seen', async () => {
    const os = await startOs({ env: { WORLD_WAIT_SECONDS: '1' } });
    const { responses } = os.client();
    const stream = start(responses, SLOW, { stream: true });
    const seen = await clock.advanceUntil(read(stream, 'response.reasoning_summary_text.delta'));
    const { id } = seen[0].response;
    const resumed = await responses.retrieve(id, {
      stream: true,
      starting_after: seen.at(-1).sequence_number,
    });
    await clock.advance(10_000);
    (await os.lab.call('hold')).end();
    const events = [...seen, ...(await clock.advanceUntil(read(resumed)))];
    expect(events.at(-1).type).toBe('response.completed');
    expect(events.slice(2)).toEqual((await read(responses.retrieve(id, { stream: true }))).slice(2));
    expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
  });

  it('is for its own key only', async () => {
    const os = await startOs();
    const { id } = await start(os.client().responses, SLOW);
    const { responses } = os.client({ key: await addKey(os) });
    for (const other of [id, 'resp_1', 'a\0b']) {
      await expect(responses.retrieve(other)).rejects.toMatchObject({
        status: 404,
        code: 'response_not_found',
      });
      await expect(responses.cancel(other)).rejects.toMatchObject({ status: 404 });
    }
    await expect(start(responses, 'Go', { previous_response_id: id })).rejects.toMatchObject({
      code: 'previous_response_not_found',
    });
    await os.runWith(id, 'waiting');
  });

  it('refuses a value that it would have to guess at', async () => {
    const { responses } = (await startOs()).client();
    await expect(start(responses, 'Go', { background: 'yes' })).rejects.toMatchObject({
      param: 'background',
    });
    await expect(responses.retrieve('run_1', { starting_after: 'x' })).rejects.toMatchObject({ status: 400 });
  });

  it('means nothing to the model world-interface', async () => {
    const { responses } = (await startOs()).client();
    const response = await start(responses, 'lab make tea', { model: 'world-interface' });
    expect(response).toMatchObject({
      status: 'completed',
      output_text: expect.stringContaining('Done: tea'),
    });
  });
});
