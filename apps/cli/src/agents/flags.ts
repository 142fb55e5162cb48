export interface RunFlags {
  timeout?: number;
  maxTokens?: number;
  contextTokens?: number;
  agent?: string;
  transcript?: string;
  workspace?: string;
}

export interface AgentFlags extends RunFlags {
  yes?: boolean;
  maxSteps?: number;
  json?: boolean;
}

export interface ConverseFlags extends RunFlags {
  turns: number;
  system?: string;
  opening?: string;
  supervise?: boolean;
  resume?: string;
}
