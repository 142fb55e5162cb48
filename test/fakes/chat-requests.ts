export const messages = [{ role: 'user', content: 'Why tides?' }];
export const SSE = { 'content-type': 'text/event-stream; charset=utf-8' };
export const streamOf = (...events) => ({
  status: 200,
  headers: SSE,
  body: events.map((event) => `data: ${JSON.stringify(event)}`).join('\r\n\r\n'),
});
export const refusal = (message) => ({ status: 400, body: { error: { message } } });

export const tools = [{ name: 'tide', description: '', parameters: { type: 'object' } }];
export const toolCalls = ['a', 'b'].map((id) => ({ id, name: 'tide', arguments: '{}' }));

/** Has the model call its tools, and gives its answer to their results. */
export async function answerAfterCalls(ask, onText) {
  const { text, toolCalls, original } = await ask({ tools, onText });
  const results = toolCalls.map(({ id }) => ({ role: 'tool', toolCallId: id, content: 'Noon' }));
  const turn = { role: 'assistant', content: text, toolCalls, original };
  return (await ask({ tools, onText, messages: [...messages, turn, ...results] })).text;
}
