import { judge } from './judge';

const ok = { status: 'ok', text: 'Done.' };
const pending = { status: 'pending', text: 'Pending: job j1 goes on in the background.' };
const refused = { text: 'HTTP 503: The database is not answering. Nothing ran; try again shortly.' };
const calledOff = { status: 'error', text: 'Error: Its job was removed from the queue. Nothing ran.' };
const silence = { text: 'No answer: ECONNRESET' };
const lookUp = (reply) => ({ ...reply, isLookUp: true });

const offencesOf = (command) =>
  Object.entries(judge([command])).flatMap(([offence, commands]) => commands.map(() => offence));

it.each([
  ['twice', 'two effects', 2, [silence, ok]],
  ['lost', 'ok with no effect', 0, [ok]],
  ['lost', 'a job that ended ok with no effect', 0, [pending, lookUp(ok)]],
  [
    'lost',
    'a job that cannot be found',
    0,
    [pending, lookUp({ status: 'missing', text: 'You have no job j1.' })],
  ],
  ['misreported', 'a last refusal', 1, [silence, refused]],
  ['misreported', 'a last refusal that only the job puts right', 1, [silence, refused, lookUp(ok)]],
  ['misreported', 'an earlier refusal, after the effect', 1, [silence, { ...refused, runsSoFar: 1 }, ok]],
  ['misreported', 'an earlier refusal, after an ok', 1, [ok, refused, ok]],
  ['misreported', 'a job that was called off', 1, [pending, lookUp(calledOff)]],
  ['misreported', 'a denial', 1, [{ status: 'denied', text: 'Denied: the budget is spent.' }]],
  ['misreported', 'a skip', 1, [{ status: 'skipped', text: 'Skipped the command after that.' }]],
  ['hung', 'an attempt that took too long', 1, [{ ...silence, hung: true }, ok]],
])('counts as %s: %s', (offence, _name, runs, replies) => {
  expect(offencesOf({ runs, replies })).toEqual([offence]);
});

it.each([
  ['a refusal that was true', { runs: 0, replies: [refused] }],
  ['a refusal and then a run', { runs: 1, replies: [{ ...refused, runsSoFar: 0 }, ok] }],
  ['an unknown outcome', { runs: 1, replies: [{ status: 'unknown', text: 'It may have taken effect.' }] }],
  ['a client that gave up', { runs: 1, replies: [silence] }],
  ['an ok on the screen of a later failure', { runs: 1, replies: [{ ...calledOff, status: 'ok' }] }],
  [
    'a replayed failure',
    { runs: 1, replies: [{ status: 'error', text: 'Nothing ran now. It had failed.' }] },
  ],
  ['a read that was tried again', { isRead: true, runs: 2, replies: [silence, refused] }],
])('finds no fault in %s', (_name, command) => {
  expect(offencesOf(command)).toEqual([]);
});
