import { isPath } from './media-path';

it.each([
  'a.png',
  'A b.JPEG',
  'chart',
  'charts/a.png',
  'v1.2/a.gif',
  '.cache/a.png',
  '../a.png',
  './example.com/a.png',
  '/workspace/12:30.png',
  'what?.png',
])('takes %s for a path', (text) => expect(isPath(text)).toBe(true));

it.each([
  'https://example.com/a.png',
  '<https://example.com/a.png>',
  'file:///a.png',
  'example.com/a.png',
  'pictures.internal/a',
  'example.com?id=1',
  'localhost/a.png',
  'pictures:8080/a.png',
  '127.0.0.1/a.png',
  '',
])('takes %j for an address', (text) => expect(isPath(text)).toBe(false));
