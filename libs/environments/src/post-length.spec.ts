import { checkLength, weightedLength } from './post-length';

describe("a post's length", () => {
  it.each([
    ['Hello, world!', 13],
    ['日本語', 6],
    ['cafe\u0301', 4],
    ['“a” — b…', 9],
    ['👨‍👩‍👧‍👦', 2],
    ['🇯🇵 1️⃣', 5],
    ['🫶🏽❤️‍🔥', 4],
    ['see example.com.', 28],
    [`https://example.com/${'a'.repeat(400)}`, 23],
  ])('of %j is %i', (text, length) => {
    expect(weightedLength(text)).toBe(length);
  });

  it('may be 280 and no more', () => {
    expect(checkLength('語'.repeat(140))).toBeUndefined();
    expect(checkLength(`${'語'.repeat(140)}!`)).toMatch(/281 characters.*280.*by 1\./);
    expect(checkLength('a.'.repeat(50_000))).toMatch(/Too long/);
    expect(checkLength(' \n')).toMatch(/needs some text/);
  });
});
