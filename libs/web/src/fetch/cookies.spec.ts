import { Cookies } from './cookies';

it.each([
  ['a=1', 'https://www.a.example/x', 'a=1'],
  ['a=1', 'https://id.a.example/', undefined],
  ['a=1', 'https://www.a.example:8443/', undefined],
  ['a=1; Domain=a.example', 'https://id.a.example/', 'a=1'],
  ['a=1; Domain=b.example', 'https://b.example/', undefined],
  ['a=1; Secure', 'http://www.a.example/', undefined],
  ['a=1; Path=/shop', 'https://www.a.example/', undefined],
  ['a=1; Max-Age=0', 'https://www.a.example/', undefined],
])('with %s, a request to %s carries %s', (header, address, sent) => {
  const cookies = new Cookies();
  cookies.keep(new URL('https://www.a.example/consent/accept'), [header]);
  expect(cookies.headerFor(new URL(address))).toBe(sent);
});
