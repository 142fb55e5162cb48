import { AddressGuard } from './address-guard';
import { isPublicAddress } from './public-address';
import { parseWebUrl } from './web-url';

// Nothing here opens a socket or asks DNS.
const guard = (allowHosts = [], answers = ['127.0.0.1']) => new AddressGuard(allowHosts, async () => answers);

describe('isPublicAddress', () => {
  it.each(['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'])(
    'accepts %s',
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  it.each(
    `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.255.0.1 169.254.1.1 172.16.0.1 192.0.0.8 192.168.1.1 198.18.0.1
     224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00::1 fec0::1 ff02::1 2001:db8::1
     ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::808:808 2002:7f00:1:: 2001::1
     example.com`.split(/\s+/),
  )('refuses %s', (address) => expect(isPublicAddress(address)).toBe(false));
});

describe('AddressGuard', () => {
  it.each([
    '2130706433',
    '0x7f.1',
    '0177.0.0.1',
    '127.1',
    '0',
    '①②⑦.0.0.1',
    '[::ffff:7f00:1]',
    'a.example@127.0.0.1',
  ])('sees through the spelling %s', (host) =>
    expect(guard([], ['8.8.8.8']).requireAllowed(parseWebUrl(host))).rejects.toThrow(/WEB_ALLOW_HOSTS/),
  );

  it('refuses a name if any of its addresses is private', async () => {
    const url = new URL('https://a.example');
    await expect(guard([], ['8.8.8.8']).requireAllowed(url)).resolves.toEqual(['8.8.8.8']);
    await expect(guard([], ['8.8.8.8', '10.0.0.1']).requireAllowed(url)).rejects.toThrow(/not a public/);
  });

  it.each([
    ['wiki.test', 'http://wiki.test:8080', true],
    ['WIKI.test', 'http://wiki.test.', true],
    ['wiki.test:443', 'https://wiki.test', true],
    ['wiki.test:80', 'http://wiki.test', true],
    ['::1', 'http://[::1]:81', true],
    ['[::1]:81', 'http://[::1]:81', true],
    ['wiki.test:80', 'https://wiki.test', false],
    ['wiki.test', 'http://sub.wiki.test', false],
    ['wiki.test', 'http://wiki.test@other.test', false],
    ['127.0.0.1', 'http://wiki.test', false],
  ])('with %s listed, allows %s: %s', async (entry, url, isAllowed) => {
    const [outcome] = await Promise.allSettled([guard([entry]).requireAllowed(new URL(url))]);
    expect(outcome.status).toBe(isAllowed ? 'fulfilled' : 'rejected');
  });

  it('names a host that is not found', async () => {
    const lost = new AddressGuard([], () => Promise.reject(new Error('ENOTFOUND')));
    await expect(lost.requireAllowed(new URL('https://a.example'))).rejects.toThrow(
      'a.example was not found',
    );
  });
});

describe('parseWebUrl', () => {
  it.each([
    ['example.com/a?b=http://c', 'https://example.com/a?b=http://c'],
    ['example.com:8443/a', 'https://example.com:8443/a'],
    ['//example.com', 'https://example.com/'],
    [' <HTTP://Example.com/a b> ', 'http://example.com/a%20b'],
  ])('reads %s', (typed, href) => expect(parseWebUrl(typed).href).toBe(href));

  it.each(['file:///notes.txt', 'ftp://example.com', 'javascript:void(0)', 'data:text/html,hi'])(
    'refuses %s',
    (typed) => expect(() => parseWebUrl(typed)).toThrow(/Only http and https/),
  );

  it('refuses words', () => expect(() => parseWebUrl('how to cook rice')).toThrow(/not a valid URL/));
});
