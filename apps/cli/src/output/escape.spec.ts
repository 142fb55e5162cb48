import { escapeControls, escapeInvisible } from './escape';

describe('escapeControls', () => {
  it('spells out what would steer a terminal', () => {
    expect(escapeControls('\x1b]0;title\x07 a\rb \x9b2J \u202eevil')).toBe(
      String.raw`\u001b]0;title\u0007 a\rb \u009b2J \u202eevil`,
    );
  });

  it('keeps lines, tabs and joined emoji', () => {
    expect(escapeControls('a\r\n\tb 👩‍💻\n')).toBe('a\n\tb 👩‍💻\n');
  });
});

describe('escapeInvisible', () => {
  const text = 'a\nb\u200b\u{e0041}\x7f ❤️ é';

  it('also shows what takes no room', () => {
    expect(escapeInvisible(text)).toBe(String.raw`a\nb\u200b\udb40\udc41\u007f ` + '❤️ é');
  });

  it('leaves JSON with the same value', () => {
    expect(JSON.parse(escapeInvisible(JSON.stringify(text)))).toBe(text);
  });
});
