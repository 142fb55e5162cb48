import { clock, useTestOs } from '@test/support/test-os';
import { Dispatcher } from '@world/jobs';

const startOs = useTestOs();

const tide = (check) => ({
  name: 'tide',
  summary: 'the sea',
  commands: [{ name: 'now', summary: 'How high it is', effect: 'read', run: () => 'High.' }],
  check,
});

async function doctor(os) {
  const { data } = (await os.admin('POST', '/admin/doctor')).body;
  return Object.fromEntries(data.map(({ subject, state, detail }) => [subject, `${state}: ${detail}`]));
}

it('gives the checks of a gateway that runs its own jobs, with secrets hidden', async () => {
  const plugins = [tide(() => Promise.reject(new Error('It refused test-admin-key.')))];
  expect(await doctor(await startOs({ plugins, env: { WORLD_MAX_AGENT: '3' } }))).toMatchObject({
    settings: expect.stringMatching(/^warning: WORLD_MAX_AGENT (?!.*Also)/),
    database: expect.stringMatching(/^ok: SQLite/),
    workers: expect.stringMatching(/^ok/),
    'agent model': expect.stringMatching(/^off.*OPENAI_API_KEY/),
    'web search': expect.stringMatching(/^off.*SERPER_API_KEY/),
    plugins: 'ok: Loaded lab, tide.',
    tide: 'failing: It refused [hidden].',
  });
});

it('gives the other rows when a check never ends', async () => {
  const os = await startOs({ plugins: [tide(() => new Promise(() => {}))] });
  expect(await clock.advanceUntil(doctor(os))).toMatchObject({
    workers: expect.stringMatching(/^ok/),
    tide: expect.stringMatching(/^failing: No answer within 15 s/),
  });
});

it('says so when a worker does not answer', async () => {
  const os = await startOs();
  jest.spyOn(os.app.get(Dispatcher), 'submit').mockResolvedValue();
  expect(await clock.advanceUntil(doctor(os))).toMatchObject({
    database: expect.stringMatching(/^ok/),
    workers: expect.stringMatching(/^failing: No worker answered.*exo.*no answer within 20 s/),
  });
});
