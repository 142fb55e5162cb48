import { Settings } from '@world/config';
import { greeting } from './greeting';

const gateway = {
  url: 'http://127.0.0.1:3000',
  keys: { agent: 'the-agent-key', admin: 'the-admin-key' },
  createSignInCode: async () => ({ code: 'the-code', expires_in_seconds: 900 }),
};
const SET = { WORLD_ADMIN_KEY: 'the-admin-key' };
const REDIS = { REDIS_URL: 'redis://127.0.0.1', WORLD_PUBLIC_URL: 'https://world.test/' };

it.each([
  ['a generated key, in a log', {}, false, 'http://127.0.0.1:3000/console/#code=the-code', true],
  ['a key from the settings, in a log', SET, false, 'http://127.0.0.1:3000/console/', false],
  [
    'a key from the settings, on a terminal',
    SET,
    true,
    'http://127.0.0.1:3000/console/#code=the-code',
    false,
  ],
  ['Redis, in a log', REDIS, false, 'https://world.test/console/', false],
  ['Redis, on a terminal', REDIS, true, 'https://world.test/console/#code=the-code', false],
])("gives the console's address with %s", async (_name, env, isTerminal, address, showsKey) => {
  const text = await greeting(gateway, new Settings(env), isTerminal);
  expect(/Console:? +(\S+)/.exec(text)[1]).toBe(address);
  expect(text.includes('the-admin-key')).toBe(showsKey);
});
