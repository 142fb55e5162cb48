import { redirectNote } from './redirect-note';

it.each([
  ['http://a.example/docs', 'https://www.a.example/docs/', undefined],
  ['https://me:pass@a.example/docs/#top', 'https://a.example/docs/index.html', undefined],
  [
    'https://a.example/docs',
    'https://a.example/login?next=docs',
    'Redirected to https://a.example/login?next=docs',
  ],
  ['https://a.example/', 'https://b.example/', 'Redirected to https://b.example/'],
])('from %s to %s', (asked, ended, note) => expect(redirectNote(asked, ended)).toBe(note));
