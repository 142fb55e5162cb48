import { AIbitat, APIError, RetryError } from '.';

const OPENING = { from: 'ann', to: 'bob', content: 'Hello' };

/** Gives these replies in order, and then "…" for ever. An error is thrown. */
function scripted(...replies) {
  const complete = jest.fn(async () => {
    const reply = replies.shift() ?? '…';
    if (reply instanceof Error) throw reply;
    return typeof reply === 'string' ? { result: reply } : reply;
  });
  return { complete };
}

const pair = (config, ann, bob) => new AIbitat(config).agent('ann', ann).agent('bob', bob);
const lines = ({ chats }) =>
  chats.map((c) => `${c.from}>${c.to} ${c.state === 'success' ? c.content : c.state}`);
const next = (aibitat, event) => new Promise((resolve) => aibitat[event](resolve));

describe('two agents', () => {
  it('alternate until TERMINATE, each seeing its role and its own side', async () => {
    const provider = scripted('Hi', 'TERMINATE');
    const events = [];
    const aibitat = pair({ provider }, { role: 'Be Ann.' })
      .onStart(({ content }) => events.push(`start ${content}`))
      .onMessage(({ content }) => events.push(content))
      .onTerminate((name) => events.push(`end ${name}`));
    await aibitat.start({ ...OPENING, extra: true });

    expect(aibitat.chats).toStrictEqual([
      { ...OPENING, state: 'success' },
      { from: 'bob', to: 'ann', content: 'Hi', state: 'success' },
      { from: 'ann', to: 'bob', content: 'TERMINATE', state: 'success' },
    ]);
    expect(events).toEqual(['Hello', 'start Hello', 'Hi', 'TERMINATE', 'end bob']);
    expect(provider.complete.mock.calls[1][0]).toStrictEqual([
      { role: 'system', content: 'Be Ann.' },
      { role: 'assistant', content: 'Hello' },
      { role: 'user', content: 'Hi' },
    ]);
  });

  it.each([
    ['Done.\r\n TERMINATE \n', 2],
    ['Do not TERMINATE', 4],
    ['TERMINATE\nor rather not', 4],
  ])('take %j to end after %i messages', async (reply, length) => {
    const aibitat = await pair({ provider: scripted(reply), maxRounds: 4 }).start(OPENING);
    expect(aibitat.chats).toHaveLength(length);
  });

  it.each([
    [undefined, 100],
    [1, 2],
    [1500, 1500],
  ])('with maxRounds %s exchange %i messages', async (maxRounds, length) => {
    const provider = { complete: () => ({ result: '…', tokens: 1 }) };
    expect((await pair({ provider, maxRounds }).start(OPENING)).chats).toHaveLength(length);
  });

  it('refuse an unknown addressee before anything is said', async () => {
    const aibitat = pair({ provider: scripted() });
    await expect(aibitat.start({ ...OPENING, to: 'cat' })).rejects.toThrow('no agent "cat"');
    expect(aibitat.chats).toEqual([]);
  });
});

describe('an interrupt', () => {
  it('comes after the first reply, and gives way to feedback or to the model', async () => {
    const aibitat = pair({ provider: scripted('a', 'b', 'c'), interrupt: 'ALWAYS' });
    const route = next(aibitat, 'onInterrupt');
    await aibitat.start(OPENING);
    expect(await route).toStrictEqual({ from: 'ann', to: 'bob' });
    await aibitat.continue('mine');
    await aibitat.continue();
    expect(lines(aibitat).slice(1)).toEqual([
      'bob>ann a',
      'ann>bob mine',
      'bob>ann b',
      'ann>bob c',
      'bob>ann interrupt',
    ]);
    await aibitat.continue('TERMINATE');
    await expect(aibitat.continue()).rejects.toThrow('no interrupted chat');
  });

  it('can be asked for, and continued from inside the listener', async () => {
    const aibitat = pair({ provider: scripted('INTERRUPT', 'TERMINATE') });
    const ended = next(aibitat, 'onTerminate');
    await aibitat.onInterrupt(() => aibitat.continue('Go on')).start(OPENING);
    await ended;
    expect(lines(aibitat).slice(1)).toEqual(['bob>ann INTERRUPT', 'ann>bob Go on', 'bob>ann TERMINATE']);
  });

  it('can be continued by another AIbitat, which leaves the given chats alone', async () => {
    const chats = [
      { ...OPENING, state: 'success' },
      { from: 'bob', to: 'ann', state: 'interrupt' },
    ];
    const aibitat = await pair({ provider: scripted('TERMINATE'), chats }).continue();
    expect(lines(aibitat)).toEqual(['ann>bob Hello', 'bob>ann TERMINATE']);
    expect(chats[1].state).toBe('interrupt');
  });
});

describe('a channel', () => {
  const team = (provider, channel, cat) =>
    pair({ provider }).agent('cat', cat).channel('team', ['ann', 'bob', 'cat'], channel);
  const opening = { from: 'visitor', to: 'team', content: 'Hello' };

  it('asks for the next role, leaving out the last speaker', async () => {
    const provider = scripted('@bob', 'One', 'I think that Cat should go.', 'TERMINATE');
    const aibitat = await team(provider, { role: 'Chair.' }).start(opening);
    expect(lines(aibitat).slice(1)).toEqual(['bob>team One', 'cat>team TERMINATE']);

    const [system, question] = provider.complete.mock.calls[2][0];
    expect(system.content).toBe('Chair.');
    expect(question.content).toContain('next role');
    expect(question.content.split('so far')[0].match(/@\w+/g)).toEqual(['@ann', '@cat']);
    expect(provider.complete.mock.calls[3][0][1].content).toContain('@bob: One');
  });

  it('goes round in order when the choices are useless, for ten messages from members', async () => {
    const { chats } = await team(scripted()).start(opening);
    expect(chats.map(({ from }) => from[0]).join('')).toBe('vabcabcabca');
  });

  it('interrupts for an ALWAYS member, who then speaks to the channel', async () => {
    const aibitat = await team(
      scripted('cat', 'ann', 'Two'),
      { maxRounds: 2 },
      { interrupt: 'ALWAYS' },
    ).start(opening);
    expect(lines(aibitat).at(-1)).toBe('cat>team interrupt');
    await aibitat.continue('One');
    expect(lines(aibitat).slice(1)).toEqual(['cat>team One', 'ann>team Two']);
  });

  it('is not interrupted as if it were an agent, and can retry a failed choice', async () => {
    const provider = scripted(new RetryError('Busy'), 'bob', 'One', 'ann');
    const aibitat = pair({ provider, interrupt: 'ALWAYS' }, {}, { interrupt: 'NEVER' }).channel('team', [
      'ann',
      'bob',
    ]);
    await aibitat.start(opening);
    await aibitat.retry();
    expect(lines(aibitat).slice(1)).toEqual(['bob>team One', 'ann>team interrupt']);
  });
});

describe('functions', () => {
  const call = (name, args) => ({ result: null, functionCall: { name, arguments: args } });
  const parameters = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    properties: { n: { type: 'number' }, unit: { enum: ['m', 'km'] } },
    required: ['n'],
  };

  function withDouble(...replies) {
    const provider = scripted(...replies);
    const handler = jest.fn(({ n }) => ({ twice: 2 * n }));
    const aibitat = pair({ provider, maxRounds: 2 }, {}, { functions: ['double'] })
      .function({ name: 'double', description: 'Doubles', parameters, handler })
      .function({ name: 'secret', handler });
    return { aibitat, handler, lastMessage: () => provider.complete.mock.lastCall[0].at(-1), provider };
  }

  it('give their result to the model, and stay out of the chats', async () => {
    const { aibitat, provider, lastMessage } = withDouble(call('double', { n: 2 }), 'Four');
    await aibitat.start(OPENING);
    expect(provider.complete.mock.lastCall[1]).toEqual([
      { name: 'double', description: 'Doubles', parameters },
    ]);
    expect(lastMessage()).toStrictEqual({ role: 'function', name: 'double', content: '{"twice":4}' });
    expect(lines(aibitat)).toEqual(['ann>bob Hello', 'bob>ann Four']);
  });

  it.each([
    [call('double', {}), "required property 'n'"],
    [
      call('double', { n: '2', unit: 'ft' }),
      'n must be number; unit must be equal to one of the allowed values (["m","km"])',
    ],
    [call('double', '{"n": 2'), 'valid JSON object'],
    [call('secret', {}), 'no function "secret". You have: double'],
  ])('do not run for %j', async (reply, complaint) => {
    const { aibitat, handler, lastMessage } = withDouble(reply);
    await aibitat.start(OPENING);
    expect(handler).not.toHaveBeenCalled();
    expect(lastMessage().content).toContain(complaint);
  });

  it('are capped for each turn', async () => {
    const { aibitat, handler, lastMessage } = withDouble(...Array(50).fill(call('double', { n: 1 })));
    await aibitat.start(OPENING);
    expect(handler).toHaveBeenCalledTimes(10);
    expect(lastMessage().content).toContain('limit');
    expect(aibitat.chats.at(-1)).toMatchObject({
      state: 'error',
      content: expect.stringContaining('limit of 10'),
    });
  });

  it('are not run again by a retry', async () => {
    const { aibitat, handler, lastMessage } = withDouble(
      call('double', { n: 2 }),
      new RetryError('Busy'),
      'Four',
    );
    await aibitat.start(OPENING);
    await aibitat.retry();
    expect(handler).toHaveBeenCalledTimes(1);
    expect(lastMessage().content).toBe('{"twice":4}');
  });
});

describe('errors', () => {
  it('of the API pause the chat until it is retried', async () => {
    const error = new APIError('Down');
    const listener = jest.fn();
    const aibitat = await pair({ provider: scripted(error, 'TERMINATE') })
      .onError(listener)
      .start(OPENING);
    expect(listener).toHaveBeenCalledWith(error, { from: 'bob', to: 'ann', content: 'Down', state: 'error' });
    await aibitat.retry();
    expect(lines(aibitat)).toEqual(['ann>bob Hello', 'bob>ann TERMINATE']);
    await expect(aibitat.retry()).rejects.toThrow('no failed chat');
  });

  it('of any other kind reject', async () => {
    await expect(pair({ provider: scripted(new Error('Bug')) }).start(OPENING)).rejects.toThrow('Bug');
  });
});

describe('limits', () => {
  const never = { complete: () => new Promise(() => {}) };

  it('end the chat when its tokens are spent', async () => {
    const provider = { complete: () => ({ result: '…', tokens: 40 }) };
    const aibitat = await pair({ provider, maxTokens: 100 }).start(OPENING);
    expect(aibitat).toMatchObject({ tokens: 120, stopped: { reason: 'max-tokens' } });
  });

  it('end it when time is up, even in a call that never returns', async () => {
    const ended = jest.fn();
    const aibitat = await pair({ provider: never, timeoutSeconds: 0.01 }).onTerminate(ended).start(OPENING);
    expect(aibitat.stopped.reason).toBe('timeout');
    expect(ended).toHaveBeenCalledTimes(1);
  });

  it('end it on the signal', async () => {
    const controller = new AbortController();
    const started = pair({ provider: never, signal: controller.signal }).start(OPENING);
    controller.abort();
    expect((await started).stopped.reason).toBe('aborted');
  });
});
