import { complete } from './complete';

const KNOWN = [
  { environment: 'os', action: 'help', flags: [] },
  { environment: 'twitter', action: 'post', flags: ['reply_to', 'media_url'] },
  { environment: 'twitter', action: 'profile', flags: [] },
  { environment: 'twitter', action: 'help', flags: [] },
  { environment: 'jobs', action: 'start', flags: [] },
];

describe('complete', () => {
  it.each([
    ['', ['twitter ', 'jobs ', 'help ', 'exit ']],
    ['tw', ['twitter ']],
    ['twitter p', ['post ', 'profile ']],
    ['twitter h', ['help ']],
    ['twitter help po', ['post ']],
    ['twitter post Hello --r', ['--reply_to ']],
    ['twitter post Hel', []],
    ['jobs start twitter po', ['post ']],
    ['nothing ', []],
  ])('completes %j', (line, expected) => {
    expect(complete(KNOWN, line)[0]).toEqual(expected);
  });
});
