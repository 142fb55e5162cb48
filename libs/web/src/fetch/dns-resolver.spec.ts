import { lookup } from 'node:dns/promises';
import { dnsResolver } from './dns-resolver';

jest.mock('node:dns/promises');

it("looks up one account's name while another's slow names wait", async () => {
  lookup.mockImplementation((name) =>
    name === 'slow.example' ? new Promise(() => {}) : Promise.resolve([{ address: '192.0.2.1' }]),
  );
  const leaving = new AbortController();
  const greedy = dnsResolver({ account: 'a', signal: leaving.signal });
  const [, ...waiting] = Array.from({ length: 5 }, () => greedy('slow.example'));

  expect(await dnsResolver({ account: 'b' })('quick.example')).toEqual(['192.0.2.1']);
  expect(lookup.mock.calls.map(([name]) => name)).toEqual(['slow.example', 'quick.example']);
  leaving.abort(new Error('Left'));
  await expect(Promise.all(waiting)).rejects.toThrow('Left');
});
