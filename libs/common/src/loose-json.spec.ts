import fc from 'fast-check';
import { parseLooseJson, readLooseJson } from './loose-json';

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

it.each([
  ['trailing commas', '{"a": [1, 2, ], }', { a: [1, 2] }],
  ['single quotes', String.raw`['it\'s', 'a\tb', '"']`, ["it's", 'a\tb', '"']],
  ['bare keys', '{a: 1, b_2 : true}', { a: 1, b_2: true }],
  ['raw line breaks', '["a\r\n\tb"]', ['a\r\n\tb']],
  ['stray backslashes', String.raw`["a\.b \$1"]`, [String.raw`a\.b \$1`]],
  [
    'a long id as text',
    '[1845678901234567891, 0.1234567890123456, 12]',
    ['1845678901234567891', 0.1234567890123456, 12],
  ],
  ['syntax inside a string as text', '{"a": "b: [1, ] }"}', { a: 'b: [1, ] }' }],
])('reads %s', (_, text, value) => {
  expect(parseLooseJson(text)).toEqual(value);
});

it.each(['{"a": "b', '{"a": "b "c" d"}', '{"a": b}', '{"a": [1}', '{} and more', '"a"', ''])(
  'gives nothing for %j',
  (text) => {
    expect(parseLooseJson(text)).toBeUndefined();
  },
);

it('reads 100 levels and no more', () => {
  expect(JSON.stringify(parseLooseJson(nested(100)))).toBe(nested(100));
  expect(parseLooseJson(nested(101))).toBeUndefined();
});

it('says where a value ends, also one that it cannot read', () => {
  expect(readLooseJson('So {"a": "}"} it is', 3)).toEqual({ end: 13, value: { a: '}' } });
  expect(readLooseJson('{a b} {}', 0)).toEqual({ end: 5, value: undefined });
});

it('reads any text back from strict JSON exactly', () => {
  const text = fc.string({ unit: fc.constantFrom(...'{}[]"\'\\\n,:u0aé/', '\u0001', '\ud83d') });
  const property = fc.property(fc.array(fc.dictionary(text, text)), (value) => {
    expect(parseLooseJson(JSON.stringify(value))).toEqual(value);
  });
  fc.assert(property, { seed: 1 });
});
