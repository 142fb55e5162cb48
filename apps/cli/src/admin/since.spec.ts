import { parseSince } from './since';

describe('parseSince', () => {
  beforeAll(() => jest.useFakeTimers({ now: Date.parse('2026-03-10T12:00:00Z') }));
  afterAll(() => jest.useRealTimers());

  it.each([
    ['15m', '2026-03-10T11:45:00.000Z'],
    ['2 days', '2026-03-08T12:00:00.000Z'],
    ['2026-03-01', '2026-03-01T00:00:00.000Z'],
    ['2026-03-01 09:30:00', '2026-03-01T09:30:00.000Z'],
    ['2026-03-01T09:30+02:00', '2026-03-01T07:30:00.000Z'],
  ])('reads %s', (text, moment) => {
    expect(parseSince(text)).toBe(moment);
  });

  it.each(['15', 'soon', '2026-13-45'])('refuses %s', (text) => {
    expect(() => parseSince(text)).toThrow('Give an age');
  });
});
