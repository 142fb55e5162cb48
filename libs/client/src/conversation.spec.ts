import { Conversation } from './conversation';

/** A conversation with a gateway that keeps what it was sent. */
function start(answer) {
  const sent = [];
  const run = async (messages) => (sent.push(messages), { screen: answer(), commands: [] });
  return { sent, conversation: new Conversation({ run }, { maxMessages: 40, maxCharacters: 250_000 }) };
}

describe('Conversation', () => {
  it.each([
    ['many short exchanges', 10, 20],
    ['a few long ones', 100_000, 2],
    ['one that is over the bound by itself', 300_000, 1],
  ])('keeps the latest of %s', async (_name, screenLength, kept) => {
    const { conversation, sent } = start(() => 'x'.repeat(screenLength));
    for (let turn = 0; turn <= 50; turn++) await conversation.send(`command ${turn}`);
    const messages = sent.at(-1);
    expect(messages).toHaveLength(2 * kept + 1);
    expect(messages[0]).toEqual({ role: 'user', content: `command ${50 - kept}` });
    expect(messages.at(-1)).toEqual({ role: 'user', content: 'command 50' });
  });

  it('sends the same messages again after a failure', async () => {
    const { conversation, sent } = start(() => {
      if (sent.length === 2) throw new Error('Away');
      return 'A screen';
    });
    await conversation.send('first');
    await expect(conversation.send('second')).rejects.toThrow('Away');
    await conversation.send('second');
    expect(sent[2]).toEqual(sent[1]);
  });
});
