import type { Settings } from '@world/config';
import type { CommandCall } from '@world/interpreter';
import type { Environment } from '@world/sdk';
import type { Catalogue } from '../catalogue';

export const AGENT_QUEUE = 'agent.tasks';
export const AGENT_MODEL_SETTINGS = 'OPENAI_API_KEY or AGENT_BASE_URL';

/** The command that stands for a client's task, even where a plugin or an MCP server has taken the name `agent`. */
export function agentCall(catalogue: Catalogue, task: string): CommandCall {
  const environment = catalogue.entriesOf(AGENT_QUEUE).length > 0 ? AGENT_QUEUE : 'agent';
  return { environment, action: 'run', text: task, flags: {} };
}

/**
 * `agent run` takes a client's task through the key's policy, the ledger and the audit, and its submitter then starts
 * the run. Agents never see it. A gateway that runs no jobs has no model, and learns from workers whether they have one.
 */
export function createAgent(settings: Settings, runsJobs: boolean): Environment {
  return {
    name: 'agent',
    queue: AGENT_QUEUE,
    summary: 'tasks for a hosted agent',
    commands: [
      {
        name: 'run',
        summary: 'Let a hosted agent take on a task',
        effect: 'write',
        quick: true,
        text: { name: 'task' },
        needs: runsJobs && !settings.models.forRole('agent') ? AGENT_MODEL_SETTINGS : undefined,
        run: () => 'The task may run.',
      },
    ],
  };
}
