import { Conversation } from './conversation';

describe('Conversation', () => {
  it.each([
    ['many short exchanges', 10, 20],
    ['a few long ones', 100_000, 2],
    ['one that is over the bound by itself', 300_000, 1],
  ])('keeps the latest of %s', (_name, screenLength, kept) => {
    const conversation = new Conversation();
    for (let turn = 0; turn < 50; turn++) conversation.add(`command ${turn}`, 'x'.repeat(screenLength));
    const messages = conversation.followedBy('next');
    expect(messages).toHaveLength(2 * kept + 1);
    expect(messages[0]).toEqual({ role: 'user', content: `command ${50 - kept}` });
    expect(messages.at(-1)).toEqual({ role: 'user', content: 'next' });
  });
});
