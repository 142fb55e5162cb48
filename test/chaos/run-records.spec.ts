import { judge } from './judge';
import { awaitRuns } from './run-records';

const AT = '2027-01-05T09:00:00.000Z';
const action = { step: 'action' };
const observed = (status, content = 'Done.') => [
  action,
  { step: 'observe', at: AT, content, commands: [{ status }] },
];
const ended = (status, steps, reason) => ({ status, steps, reason, ended_at: AT });
const completed = (...shown) => ended('completed', observed(...shown));

/** Judges an acknowledged task of one write, given its runs and how often the write took effect. */
async function offencesOf(given, effectsOfWrite) {
  const write = { id: 'write', runs: effectsOfWrite, replies: [] };
  const task = { id: 'cmd1x', runs: 0, replies: [{ status: 'ok' }], actions: [{ commands: [write] }] };
  const runs = given.map((run) => ({ id: 'run_1', task: 'Task cmd1x', ...run }));
  const clock = jest.spyOn(Date, 'now');
  // Each look comes after the time that a run has to end.
  const list = async () => clock.mockReturnValue(Date.now() + 3_600_000) && runs;

  await awaitRuns([task], { runs: list, run: async () => runs[0] }, { count: () => task.runs++ });
  clock.mockRestore();
  return Object.entries(judge([task, write])).flatMap(([offence, offenders]) =>
    offenders.map((offender) => `${offender === task ? 'task' : 'write'} ${offence}`),
  );
}

it.each([
  ['write twice', 'a write with two effects', [completed('ok')], 2],
  ['task twice', 'a task with two runs', [completed('ok'), completed('ok')], 1],
  ['write lost', 'a listed ok with no effect', [completed('ok')], 0],
  ['task lost', 'a task with no run', [], 0],
  ['task lost', 'a run that a fault stopped', [ended('stopped', [], 'error')], 0],
  ['task lost', 'a run that left out a step', [ended('completed', [])], 0],
  ['write misreported', 'a write that its run does not list', [ended('stopped', [], 'spend-cap')], 1],
  ['write misreported', 'a write that was shown as not run', [completed('error', 'Nothing ran.')], 1],
  ['task hung', 'a run that never ends', [{ status: 'waiting', steps: [action], ended_at: null }], 1],
])('counts as "%s": %s', async (offence, _name, runs, effects) => {
  expect(await offencesOf(runs, effects)).toEqual([offence]);
});

it.each([
  ['a write that ran once', completed('ok'), 1],
  ['an unknown outcome', completed('unknown'), 1],
  ['a rejection', completed('denied'), 0],
  ['a run that stopped at its cap', ended('stopped', [], 'spend-cap'), 0],
])('finds no fault in %s', async (_name, run, effects) => {
  expect(await offencesOf([run], effects)).toEqual([]);
});
