import { checkKey, parseKey } from './keys';

describe('keys', () => {
  it.each([
    ['enter', 'Enter'],
    ['Return', 'Enter'],
    ['esc', 'Escape'],
    ['Down', 'ArrowDown'],
    ['page down', 'PageDown'],
    ['page-up', 'PageUp'],
    ['ctrl+A', 'Control+a'],
    ['Ctrl-Shift-k', 'Control+Shift+K'],
    ['shift + tab', 'Shift+Tab'],
    ['ctrl++', 'Control++'],
    ['A', 'A'],
    ['-', '-'],
    [' ', 'Space'],
  ])('reads %j as %s', (typed, key) => {
    expect(parseKey(typed)).toBe(key);
    expect(checkKey(typed)).toBeUndefined();
  });

  it.each(['', 'hello', 'a+b', 'ctrl+', 'constructor', 'Enter Enter'])('refuses %j', (typed) => {
    expect(checkKey(typed)).toMatch(/^That is not a key/);
  });

  it.each(['ctrl+v', 'cmd+shift+v', 'shift+ins'])('does not paste with %s', (typed) => {
    expect(checkKey(typed)).toMatch(/clipboard/);
  });
});
