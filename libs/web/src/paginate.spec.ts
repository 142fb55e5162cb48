import fc from 'fast-check';
import { paginate } from './paginate';

it('loses nothing, splits no character, and keeps each page within its length', () => {
  const texts = fc.string({
    unit: fc.constantFrom('a', 'word ', '\n', '\n\n', '😀', '。'),
    maxLength: 200,
    size: 'max',
  });
  const holds = (text, length) => {
    const pages = paginate(text, length);
    expect(pages.join('')).toBe(text);
    expect(pages.filter((page) => page.length > length || !page.isWellFormed())).toEqual([]);
  };
  fc.assert(fc.property(texts, fc.integer({ min: 2, max: 60 }), holds), { seed: 1 });
});

it('prefers the end of a paragraph', () => {
  expect(paginate('one two three four\n\nsix ten more', 24)).toEqual([
    'one two three four\n\n',
    'six ten more',
  ]);
});

it('fits exactly 8,000 characters on one page', () => {
  expect([8000, 8001].map((length) => paginate('a'.repeat(length)).length)).toEqual([1, 2]);
});
