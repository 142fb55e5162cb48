import { Settings } from '../settings';

const X = {
  TWITTER_API_KEY: 'a',
  TWITTER_API_SECRET: 'b',
  TWITTER_ACCESS_TOKEN: 'c',
  TWITTER_ACCESS_SECRET: 'd',
};
const PROXY = {
  TWITTER_PROXY_BASE_URL: 'http://proxy.example',
  TWITTER_PROXY_API_KEY: 'e',
  TWITTER_USER_NAME: '@f',
};
const namesOf = (...groups) => groups.flatMap((group) => Object.keys(group).map((name) => [name, group]));

describe('Twitter settings', () => {
  it.each(namesOf(X, PROXY))('stop the start without %s, and with it alone', (name, group) => {
    expect(() => new Settings({ ...group, [name]: '' })).toThrow(`${name} is required`);
    expect(() => new Settings({ [name]: group[name] })).toThrow(`is required when ${name} is set`);
  });

  it.each([{}, X, PROXY, { ...X, TWITTER_USER_NAME: 'f' }, { TWITTER_BASE_URL: 'https://x.example' }])(
    'take %j',
    (variables) => {
      expect(() => new Settings(variables)).not.toThrow();
    },
  );
});
