// The options that several commands share.

export interface JsonOption {
  json?: boolean;
}

/** Gathers the values of an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const AGENT_OPTION = [
  '-a, --agent <name>',
  'act as this agent, with its own notes, variables and workspace',
] as const;

export const SPEND_OPTION = [
  '--spend <unit=rate>',
  'cap model calls: "usd=5/d" or "tokens=2000000/d"; repeatable',
  collect,
] as const;
