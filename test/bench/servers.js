// The baselines, and a vendor that costs as little as possible. Usage: servers.js <kind> <options as JSON>
const { randomUUID } = require('node:crypto');
const { createServer } = require('node:http');

const [kind, options] = [process.argv[2], JSON.parse(process.argv[3])];

function withJson(handle) {
  return (request, response) => {
    const chunks = [];
    request
      .on('data', (chunk) => chunks.push(chunk))
      .on('end', () => handle(JSON.parse(Buffer.concat(chunks)), response, request));
  };
}

function expressWith(route) {
  const express = require('express4');
  return express()
    .use(express.json({ limit: '16mb' }))
    .post('/v1/chat/completions', route);
}

function askVendor(question) {
  const headers = { authorization: 'Bearer vendor-key' };
  return require('axios').post(
    `${options.vendor}/v1/agent`,
    { preset: 'fast', input: question },
    { headers },
  );
}

/** Echoes the question, so that a reply that reaches the wrong agent shows. */
function answer(body, response, { url }) {
  const isChat = url.endsWith('/chat/completions');
  const asked = isChat ? body.messages : body.input;
  const text = `Answer to ${typeof asked === 'string' ? asked : asked.at(-1).content}.`;
  const output = [
    { type: 'search_results', results: [{ id: 1, title: 'Tides', url: 'https://example.com/tides' }] },
    { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
  ];
  const whole = { status: 'completed', output, usage: { input_tokens: 5, output_tokens: 5 } };
  if (!body.stream) {
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(whole));
  }

  const events = isChat
    ? [{ choices: [{ delta: { content: text } }] }, { choices: [{ delta: {}, finish_reason: 'stop' }] }]
    : [
        { type: 'response.output_text.delta', delta: text },
        { type: 'response.completed', response: whole },
      ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('') + (isChat ? 'data: [DONE]\n\n' : ''),
  );
}

const SERVERS = {
  bare: () =>
    withJson((_body, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(options.reply)),
    ),
  express: () => expressWith((_request, response) => response.json(options.reply)),
  relay: () =>
    expressWith(async (request, response) => {
      const { data } = await askVendor(request.body.messages.at(-1).content);
      response.json({
        choices: [{ message: { role: 'assistant', content: data.output[1].content[0].text } }],
      });
    }),
  // The least that a job can cost: the relay, with its call made by `queueWorker` in another process.
  queuedRelay() {
    const [{ Queue }, { Redis }] = [require('bullmq'), require('ioredis')];
    const queue = new Queue('bare', { connection: new Redis(options.redis) });
    const waiting = new Map();
    const replies = new Redis(options.redis).on('message', (_channel, message) => {
      const { id, content } = JSON.parse(message);
      waiting.get(id).json({ choices: [{ message: { role: 'assistant', content } }] });
      waiting.delete(id);
    });
    replies.subscribe('bare');
    return expressWith((request, response) => {
      const jobId = randomUUID();
      waiting.set(jobId, response);
      queue.add('ask', request.body.messages.at(-1).content, { jobId, removeOnComplete: true });
    });
  },
  queueWorker() {
    const [{ Worker }, { Redis }] = [require('bullmq'), require('ioredis')];
    const connection = new Redis(options.redis, { maxRetriesPerRequest: null });
    const ask = async ({ id, data: question }) => {
      const { data } = await askVendor(question);
      connection.publish('bare', JSON.stringify({ id, content: data.output[1].content[0].text }));
    };
    new Worker('bare', ask, { connection, concurrency: 2000 });
  },
  vendor() {
    const { delayMs, gather } = options;
    if (delayMs) return withJson((...call) => setTimeout(answer, delayMs, ...call));
    if (!gather) return withJson(answer);
    // A worker may ask again, so questions are counted and not calls.
    const [questions, waiting] = [new Set(), []];
    return withJson((...call) => {
      const question = JSON.stringify(call[0].input);
      waiting.push(call);
      if (questions.add(question).size % gather === 0) for (const one of waiting.splice(0)) answer(...one);
    });
  },
  model() {
    require('./register');
    const { followScript } = require('../support/agent-script');
    const usage = { prompt_tokens: 11, completion_tokens: 7 };
    return withJson((body, response) => {
      const choices = [{ message: { content: followScript(body) }, finish_reason: 'stop' }];
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ choices, usage }));
    });
  },
  page() {
    const paragraph = (index) =>
      `<p>Paragraph ${index} tells of the tides, <a href="/${index}">the harbour</a> and the weather, at some length.</p>`;
    const page = `<html><body><article><h1>Tides</h1>${Array.from({ length: options.paragraphs }, (_, index) => paragraph(index)).join('')}</article></body></html>`;
    return (_request, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  },
};

const server = createServer({ keepAliveTimeout: 60_000 }, SERVERS[kind]());
server.listen({ port: 0, host: '127.0.0.1', backlog: 8192 }, () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
