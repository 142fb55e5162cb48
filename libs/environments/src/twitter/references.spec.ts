import { handleIn, postIdIn } from './references';

describe('references as people type them', () => {
  it.each([
    ['1845123456789012345', '1845123456789012345'],
    ['#4021', '4021'],
    ['https://x.com/ada/status/4021?s=20&t=a', '4021'],
    ['mobile.twitter.com/ada/statuses/4021/photo/1', '4021'],
    ['https://twitter.com/i/web/status/4021', '4021'],
    ['https://example.com/ada/status/4021', undefined],
    ['4021/../../users', undefined],
    ['1.8e18', undefined],
  ])('the post in %s is %s', (text, id) => {
    expect(postIdIn(text)).toBe(id);
  });

  it.each([
    ['@ada', 'ada'],
    ['lab/ada', 'lab/ada'],
    ['https://www.x.com/ada/?lang=en', 'ada'],
    ['ada lovelace', undefined],
    ['ada?x=1', undefined],
  ])('the handle in %s is %s', (text, handle) => {
    expect(handleIn(text)).toBe(handle);
  });
});
