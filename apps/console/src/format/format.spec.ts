import { revealInvisible } from './invisible';
import { titleOfRun } from './names';
import { formatBytes, formatUsd } from './numbers';
import { formatDuration, formatRelative, formatTime } from './time';

const revealed = (text) =>
  revealInvisible(text)
    .map(({ text, isCode }) => (isCode ? `[${text}]` : text))
    .join('');

it.each([
  ['pay \u202eecila', 'pay [U+202E]ecila'],
  ['a\u200bb\x1b[2J', 'a[U+200B]b[U+001B][2J'],
  ['hi\u{e0041}', 'hi[U+E0041]'],
  ['ok\u{e0100}\u3164', 'ok[U+E0100][U+3164]'],
  ['safe\rrm', 'safe[U+000D]rm'],
])('shows the invisible characters in %j', (text, shown) => expect(revealed(text)).toBe(shown));

it.each(['a\tb\r\nc\n', '👩‍🚀', 'می‌خواهم', '❤️', '日本語'])('leaves %j as it is', (text) => {
  expect(revealed(text)).toBe(text);
});

it('never rounds a cost down to nothing', () => {
  expect([0, 0.000138, 0.042, 0.1, 1234.5].map(formatUsd)).toEqual([
    '$0.00',
    '$0.00014',
    '$0.042',
    '$0.10',
    '$1,234.50',
  ]);
});

it('gives sizes and spans in a fitting unit', () => {
  expect([0, 1023, 1536, 2 ** 30].map(formatBytes)).toEqual(['0 B', '1023 B', '1.5 KB', '1 GB']);
  expect([40, 1500, 59_990, 3_599_000].map(formatDuration)).toEqual(['40 ms', '1.5 s', '1 min', '1 h 0 min']);
});

it('gives the year of a time only if it is another', () => {
  const year = new Date().getFullYear();
  expect(formatTime(`${year - 1}-06-15T12:00:00Z`)).toContain(`${year - 1}`);
  expect(formatTime(`${year}-06-15T12:00:00Z`)).not.toContain(`${year}`);
});

it('tells a time from now, and bears a clock that is a little behind', () => {
  const relative = (seconds) => formatRelative(new Date(seconds * 1000).toISOString(), 0);
  expect([-7200, -30, 3, 30, 259_200].map(relative)).toEqual([
    '2 hr. ago',
    'just now',
    'just now',
    'in under a minute',
    'in 3 days',
  ]);
});

it('lists a run by its task, unless a message started it', () => {
  expect(titleOfRun({ origin: 'schedule', task: 'Check the tides.' })).toBe('Check the tides.');
  expect(titleOfRun({ origin: 'message', task: 'Deal with the messages.' })).toBe('(started by a message)');
});
