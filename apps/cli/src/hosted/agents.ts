import type { Agent, Page } from '@world/admin-api';
import { fetchAllPages } from '../admin/all-pages';
import { parseSpend } from '../admin/rates';
import { connect } from '../connect';
import { printJson, printLines } from '../output/print';
import { nameOf, printAgent, printAgents } from './agent-view';
import { printRuns } from './run-view';
import { fetchRuns } from './runs';

export interface Target {
  key?: string;
  json?: boolean;
}

export interface ListOptions extends Target {
  hosted?: boolean;
}

export interface DefinitionOptions extends Target {
  instructions?: string;
  model?: string;
  task?: string;
  cron?: string;
  timezone?: string;
  every?: string;
  spend?: string[];
  clear?: string[];
}

const LATEST_RUNS = '5';
const admin = () => connect('admin');

export async function list({ key, hosted, json }: ListOptions): Promise<void> {
  const data = await fetchAgents({ key, hosted: hosted ? 'true' : undefined });
  if (json) return printJson({ data });
  if (data.length === 0) return printLines(['There are no such agents. "world agents define" hosts one.']);
  printAgents(data);
}

export async function show(name: string, options: Target): Promise<void> {
  const agent = await find(name, options);
  if (options.json) return printJson(agent);
  printAgent(agent);
  const { data } = await fetchRuns({ agent: agent.id, limit: LATEST_RUNS });
  printLines(['', data.length > 0 ? 'Its latest runs:' : 'It has no runs.']);
  if (data.length > 0) printRuns(data);
}

export async function define(name: string, options: DefinitionOptions): Promise<void> {
  const body = { key: options.key ?? 'default', name, ...fieldsOf(options) };
  (options.json ? printJson : printAgent)(await admin().request<Agent>('post', '/admin/agents', { body }));
}

export async function change(name: string, options: DefinitionOptions): Promise<void> {
  const cleared = (options.clear ?? []).map((field) => [field, null] as const);
  const changes = { ...Object.fromEntries(cleared), ...fieldsOf(await withWholeSchedule(name, options)) };
  if (Object.keys(changes).length === 0) {
    throw new Error('Give --instructions, --model, --task, --cron, --every, --spend or --clear.');
  }
  (options.json ? printJson : printAgent)(await patch(name, options, changes));
}

export async function pause(name: string, options: Target): Promise<void> {
  const agent = await patch(name, options, { paused: true });
  printLines([`Paused ${nameOf(agent)}. Its runs are paused, and its firings are skipped.`]);
}

export async function resume(name: string, options: Target): Promise<void> {
  const agent = await patch(name, options, { paused: false });
  const still = agent.key_paused ? ' Its key is still paused. "world resume" lifts that.' : '';
  printLines([`Resumed ${nameOf(agent)}.${still}`]);
}

export async function unhost(name: string, options: Target): Promise<void> {
  const agent = await patch(name, options, { hosted: false });
  printLines([`Stopped hosting ${nameOf(agent)}. Its data stays, and a run that is under way goes on.`]);
}

export async function send(name: string, text: string, options: Target): Promise<void> {
  const agent = await find(name, options);
  await admin().request('post', `/admin/agents/${agent.id}/messages`, { body: { text } });
  const next = !agent.hosted
    ? 'It is not hosted, so no run starts. Its next screen will mention the message.'
    : agent.paused || agent.key_paused
      ? 'It will read the message when its pause ends.'
      : `Next: world runs --agent ${agent.id}`;
  printLines([`Sent to ${nameOf(agent)}.`, next]);
}

/** The API replaces a schedule whole, so a new pattern has to be sent with the old zone, and the reverse. */
async function withWholeSchedule(name: string, options: DefinitionOptions): Promise<DefinitionOptions> {
  const { cron, timezone, clear } = options;
  if ((cron ?? timezone) === undefined || clear?.includes('schedule')) return options;
  const { schedule } = await find(name, options);
  const old = schedule && 'cron' in schedule ? schedule : undefined;
  return { ...options, cron: cron ?? old?.cron, timezone: timezone ?? old?.timezone };
}

async function patch(name: string, target: Target, body: object): Promise<Agent> {
  return admin().request('patch', `/admin/agents/${(await find(name, target)).id}`, { body });
}

export async function find(name: string, { key }: Target): Promise<Agent> {
  const [agent, ...others] = await fetchAgents({ key, name });
  if (agent && others.length === 0) return agent;
  if (agent) {
    const keys = [agent, ...others].map((each) => each.key).join(', ');
    throw new Error(`Several keys have an agent named "${name}": ${keys}. Choose one with --key.`);
  }
  if (/^[0-9a-f]{32}$/.test(name)) return admin().request('get', `/admin/agents/${name}`);
  throw new Error(`There is no agent named "${name}"${key ? ` of the key ${key}` : ''}. See "world agents".`);
}

async function fetchAgents(filter: Record<string, string | undefined>): Promise<Agent[]> {
  return (await fetchAllPages<Page<Agent>>('/admin/agents', ({ id }) => id, filter)).data;
}

/** The fields of a definition that the options give. */
function fieldsOf({ instructions, model, task, cron, timezone, every, spend }: DefinitionOptions): object {
  if (timezone !== undefined && cron === undefined) throw new Error('Give --timezone together with --cron.');
  const schedule = (cron ?? every) === undefined ? undefined : { cron, timezone, every };
  const fields = { instructions, model, task, schedule, spend: spend && parseSpend(spend) };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
