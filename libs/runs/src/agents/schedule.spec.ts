import { nextFiring, readSchedule } from './schedule';

const NOW = Date.parse('2027-03-01T09:00Z');

/** The next firings in UTC, each worked out a little after the one before, as a worker would. */
function firings(schedule, from, count) {
  let [now, last] = [Date.parse(from), undefined];
  return Array.from({ length: count }, () => {
    last = nextFiring(readSchedule(schedule, NOW), now, last);
    now = last + 250;
    return new Date(last).toISOString().slice(5, 19).replace(/:00$/, '');
  });
}

describe('a schedule', () => {
  const berlin = (cron) => ({ cron, timezone: 'Europe/Berlin' });

  it.each([
    ['is in UTC by default', { cron: '0 9 * * MON' }, '2027-03-01T09:00Z', ['03-08T09:00', '03-15T09:00']],
    ['takes seconds', { cron: '*/20 * * * * *' }, '2027-03-01T09:00Z', ['03-01T09:00:20', '03-01T09:00:40']],
    ['takes nicknames', { cron: '@daily', timezone: null }, '2027-03-01T09:00Z', ['03-02T00:00']],
    ['does not drift', { every: '1s' }, '2027-03-01T09:00Z', ['03-01T09:00:01', '03-01T09:00:02']],
    [
      'keeps to local time in spring',
      berlin('0 9 * * *'),
      '2027-03-27T00:00Z',
      ['03-27T08:00', '03-28T07:00'],
    ],
    [
      'keeps to local time in autumn',
      berlin('0 9 * * *'),
      '2027-10-30T00:00Z',
      ['10-30T07:00', '10-31T08:00'],
    ],
    [
      'fires as the clocks go forward, for a time that they skip',
      berlin('30 2 * * *'),
      '2027-03-28T00:00Z',
      ['03-28T01:00', '03-29T00:30'],
    ],
    [
      'fires once at a time that comes twice',
      berlin('30 2 * * *'),
      '2027-10-31T00:00Z',
      ['10-31T00:30', '11-01T01:30'],
    ],
    [
      'fires each hour while the clocks go back',
      berlin('0 * * * *'),
      '2027-10-30T23:30Z',
      ['10-31T00:00', '10-31T01:00', '10-31T02:00'],
    ],
  ])('%s', (_, schedule, from, expected) => {
    expect(firings(schedule, from, expected.length)).toEqual(expected);
  });

  it.each([
    [{}, /must be \{"cron"/],
    [[], /must be \{"cron"/],
    [{ cron: '* * * * *', every: '1h' }, /must be \{"cron"/],
    [{ cron: '* * * * *', tz: 'UTC' }, /must be \{"cron"/],
    [{ every: '1h', timezone: 'UTC' }, /must be \{"cron"/],
    [{ every: 60 }, /every must be a text/],
    [{ cron: '1,'.repeat(200) }, /at most 200/],
    [{ every: '0.5s' }, /from 1s to 366d/],
    [{ every: '400d' }, /from 1s to 366d/],
    [{ every: 'often' }, /from 1s to 366d/],
    [{ cron: '0 9 * *' }, /five fields/],
    [{ cron: '2030-01-01T09:00:00' }, /five fields/],
    [{ cron: '61 * * * *' }, /Invalid value for minute: 61/],
    [{ cron: '@reboot' }, /cannot be read/],
    [{ cron: '0 0 30 2 *' }, /would never fire/],
    [{ cron: '0 9 * * *', timezone: 'Mars/Olympus' }, /timezone must be/],
    [{ cron: '0 9 * * *', timezone: '' }, /timezone must be/],
  ])('refuses %j', (schedule, cause) => {
    expect(() => readSchedule(schedule, NOW)).toThrow(cause);
  });
});
