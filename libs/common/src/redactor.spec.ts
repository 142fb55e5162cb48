import fc from 'fast-check';
import { Redactor } from './redactor';

const SEEDED = { seed: 1, numRuns: 300 };
const KEY = 'wi_admin_0123456789abcdef';

/** What a stream gives for each piece, and at its end. */
function stream(secrets, pieces) {
  const redacting = new Redactor(secrets).stream();
  return [...pieces.map((piece) => redacting.push(piece)), redacting.flush()];
}

describe('the redactor', () => {
  it.each([
    ['in any case', [KEY], `a ${KEY.toUpperCase()}, ${KEY}.`, 'a [hidden], [hidden].'],
    ['inside a longer one', [KEY, KEY.slice(3, 15)], `(${KEY})`, '([hidden])'],
    ['that overlap', ['abcdefgh', 'efghijkl'], '-abcdefghijkl-', '-[hidden]-'],
    ['as JSON spells them', ['pass"word\\1'], JSON.stringify({ a: 'pass"word\\1' }), '{"a":"[hidden]"}'],
    ['as a URL spells them', ['pass/word+1'], '?k=pass%2Fword%2B1', '?k=[hidden]'],
    ['as a form spells them', ['open sesame!'], '?k=open+sesame%21', '?k=[hidden]'],
    ['of several lines', ['first-line\r\nsecond-line'], 'first-line\nsecond-line', '[hidden]\n[hidden]'],
    ['but no stand-ins', ['ollama', undefined], 'ollama', 'ollama'],
  ])('hides secrets %s', (_name, secrets, text, hidden) => {
    expect(new Redactor(secrets).hide(text)).toBe(hidden);
  });

  it('hides a secret that it knows only by its form, wherever a stream cuts it', () => {
    const text = 'use (pin_12345678) once';
    for (let cut = 0; cut <= text.length; cut++) {
      const redacting = new Redactor([], { pattern: /pin_\d{8}/g }).stream({ isLive: false });
      const pieces = [redacting.push(text.slice(0, cut)), redacting.push(text.slice(cut)), redacting.flush()];
      expect(pieces.join('')).toBe('use ([hidden]) once');
    }
  });

  it('can hide a short password, and leave the same word in another case', () => {
    const redactor = new Redactor(['secret', 'short'], { shortest: 6, matchCase: true });
    expect(redactor.hide('Secret: secret, short')).toBe('Secret: [hidden], short');
  });

  it.each([KEY, 'correct horse battery', 'k'.repeat(9) + 'y'.repeat(400)])(
    'hides all but the first five characters of %s, wherever a stream cuts it',
    (secret) => {
      for (const before of ['', 'x'.repeat(600)]) {
        const text = `key\n${before}${secret}${before} and on`;
        for (const pieces of [
          [...text],
          ...[7, 30, 300].map((size) => text.match(RegExp(`.{1,${size}}`, 'gs'))),
        ]) {
          const lead = before ? '' : secret.slice(0, 5);
          expect(stream([secret], pieces).join('').replace(lead, '')).toMatch(
            /^key\n(x{600})?\S{0,4}\[hidden\](x{600})? and on$/,
          );
        }
      }
    },
  );

  it('cuts a stream in the same places whether or not the text resembles a secret', () => {
    const nearMiss = fc.nat(KEY.length - 1).map((length) => KEY.slice(0, length));
    const pieces = fc.array(fc.oneof(nearMiss, fc.constantFrom(' ', '\n', '.', '🌊', 'z'.repeat(200))));
    fc.assert(
      fc.property(pieces, (texts) => {
        const chunks = stream([KEY], texts);
        expect(chunks).toEqual(stream(['another-secret'], texts));
        expect(chunks.join('')).toBe(texts.join(''));
        expect(chunks.filter((chunk) => !chunk.isWellFormed())).toEqual([]);
      }),
      SEEDED,
    );
  });

  it('shows nothing of a split secret when nobody is waiting for the pieces', () => {
    const redacting = new Redactor([KEY]).stream({ isLive: false });
    expect([...`key ${KEY}`].map(redacting.push).join('') + redacting.flush()).toBe('key [hidden]');
  });

  it('holds back no short word, and no finished one', () => {
    expect(stream([KEY], ['low tides', ' everywhere\n'])).toEqual(['low tides', ' everywhere\n', '']);
  });
});
