export const AGENT_OPTION = [
  '-a, --agent <name>',
  'act as this agent, with its own notes, variables and workspace',
] as const;
