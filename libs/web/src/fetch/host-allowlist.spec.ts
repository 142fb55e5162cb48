import { HostAllowlist } from './host-allowlist';

// Nothing here opens a socket or asks DNS.
describe('HostAllowlist', () => {
  it.each([
    ['a.test', 'https://a.test:8443', true],
    ['A.test.', 'http://a.TEST', true],
    ['a.test:443', 'https://a.test.', true],
    ['*.a.test', 'https://x.y.a.test', true],
    ['*.bücher.test:443', 'https://x.xn--bcher-kva.test', true],
    ['8.8.8.8', 'http://0x8.8.2056', true],
    ['2606:4700:0::1111', 'http://[2606:4700::1111]:81', true],
    ['a.test:443', 'http://a.test', false],
    ['a.test', 'http://x.a.test', false],
    ['a.test', 'http://a.test@b.test', false],
    ['*.a.test', 'http://a.test', false],
    ['*.a.test', 'http://xa.test', false],
    ['*.a.test:443', 'http://x.a.test', false],
    ['*.', 'http://a.test', false],
  ])('with %s listed, allows %s: %s', async (entry, url, isAllowed) => {
    const list = new HostAllowlist([entry], [], async () => ['8.8.8.8']);
    const [outcome] = await Promise.allSettled([list.requireAllowed(new URL(url))]);
    expect(outcome.status).toBe(isAllowed ? 'fulfilled' : 'rejected');
  });

  it('refuses a name that is not listed without looking it up', async () => {
    const resolve = jest.fn();
    const refused = new HostAllowlist(['a.test'], ['b.test'], resolve).requireAllowed(
      new URL('https://b.test'),
    );
    await expect(refused).rejects.toThrow(/b\.test:443 .*SHELL_ALLOW_HOSTS/);
    expect(resolve).not.toHaveBeenCalled();
  });

  it('wants a private address in both lists', async () => {
    const check = (privateHosts) =>
      new HostAllowlist(['a.test'], privateHosts, async () => ['10.0.0.1']).requireAllowed(
        new URL('http://a.test'),
      );
    await expect(check([])).rejects.toThrow(/a\.test .*WEB_ALLOW_HOSTS/);
    await expect(check(['a.test'])).resolves.toEqual(['10.0.0.1']);
  });
});
