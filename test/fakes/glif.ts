import { Refusal, startJsonService } from './json-service';

const API_KEY = 'glif_v1_secret';
const WORKFLOW_ID = 'clworkflow0001';
const ARGUMENTS = {
  compose_project: ['prompt', 'output_preference', 'intelligence'],
  get_job_status: ['job_id'],
  whoami: [],
};

/**
 * Both of Glif's APIs, with the scripting of `startJsonService`. `env` selects the current one and `workflowEnv`
 * the Simple API. `prompts` has what each paid run was asked for. Change `options` at any time:
 *
 * - `output`: what the workflow gives
 * - `outcome`: the job's last status, after two polls that say `working`
 * - `streams`: whether the current API answers with events
 */
export async function startFakeGlif(imageUrl = 'https://pictures.example/meme.png') {
  const options = {
    output: imageUrl,
    outcome: { status: 'completed', media: [{ url: imageUrl, title: 'Meme', kind: 'image' }] },
    streams: false,
  };
  const prompts = [];
  const polls = new Map();

  function runWorkflow({ id, inputs }) {
    if (id !== WORKFLOW_ID) return { body: { error: 'Glif not found' } };
    const values = Object.values(inputs ?? {});
    if (values.some((value) => typeof value !== 'string')) {
      return { body: { error: 'Inputs must be strings' } };
    }
    prompts.push(values[0]);
    return { body: { id, inputs: { input1: values[0] }, output: options.output } };
  }

  function callTool({ name, arguments: args }) {
    const isKnown = ARGUMENTS[name] && Object.keys(args).every((key) => ARGUMENTS[name].includes(key));
    if (!isKnown) return { error: { code: -32602, message: `Invalid arguments for tool ${name}` } };
    if (name === 'whoami') return { result: { content: [{ type: 'text', text: 'example' }] } };

    const jobId = args.job_id ?? `job-${prompts.push(args.prompt)}`;
    if (args.job_id && !polls.has(jobId)) {
      return { result: { isError: true, content: [{ type: 'text', text: 'No such job' }] } };
    }
    polls.set(jobId, (polls.get(jobId) ?? -1) + 1);
    const state = polls.get(jobId) > 2 ? options.outcome : { status: 'working', pollIntervalSeconds: 0.05 };
    return { result: { content: [], structuredContent: { projectId: 'project', jobId, ...state } } };
  }

  function answerRpc({ headers, json: { jsonrpc, id, method, params } }) {
    if (!/application\/json.*text\/event-stream/.test(headers.accept)) throw new Refusal(406, '');
    if (jsonrpc !== '2.0' || id === undefined || method !== 'tools/call') throw new Refusal(400, '');
    const answer = { jsonrpc, id, ...callTool(params) };
    if (!options.streams) return { body: answer };
    const events = [{ jsonrpc, method: 'notifications/progress' }, answer];
    const body = events.map((event) => `event: message\r\ndata: ${JSON.stringify(event)}\r\n\r\n`).join('');
    return { body, headers: { 'content-type': 'text/event-stream' } };
  }

  const service = await startJsonService((request) => {
    const { authorization } = request.headers;
    if (authorization !== `Bearer ${API_KEY}`) {
      throw new Refusal(401, { error: `Bad token: ${authorization}` });
    }
    if (request.method !== 'POST') throw new Refusal(405, '');
    if (request.path === '/api/mcp') return answerRpc(request);
    return runWorkflow({ id: request.path.slice(1), ...request.json });
  });

  const env = { GLIF_API_KEY: API_KEY, GLIF_BASE_URL: service.url };
  return { ...service, options, prompts, env, workflowEnv: { ...env, GLIF_WORKFLOW_ID: WORKFLOW_ID } };
}
