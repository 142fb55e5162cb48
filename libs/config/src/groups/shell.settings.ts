import { Choice, Decimal, Integer, List } from '../setting.decorators';

const SANDBOXES = ['auto', 'bubblewrap', 'virtual', 'off'] as const;

export class ShellSettings {
  @Choice('SHELL_SANDBOX', SANDBOXES) sandbox: (typeof SANDBOXES)[number] = 'auto';
  @Decimal('SHELL_TIMEOUT_SECONDS', 0.1, 86_400) timeoutSeconds = 60;
  @Decimal('SHELL_JOB_SECONDS', 0.1, 604_800) givenJobSeconds?: number;
  @Choice('SHELL_NETWORK', ['off', 'on']) network: 'off' | 'on' = 'off';
  /** What a sandbox may reach while `network` is off. */
  @List('SHELL_ALLOW_HOSTS', 'host, host:port or *.domain', /^(\*\.)?[^\s/*@]+$/) allowHosts: string[] = [];
  /** `none` where the worker itself cannot reach the outside. The compose files set it. */
  @Choice('SHELL_WORKER_ROUTE', ['outside', 'none']) workerRoute: 'outside' | 'none' = 'outside';
  /** The OS commands that one script may start, with those of the scripts that it starts. */
  @Integer('SHELL_MAX_COMMANDS', 0, 1_000_000) maxCommands = 1000;
  /** How long a link from `file share` works. */
  @Decimal('SHELL_SHARE_HOURS', 0.001, 8760) shareHours = 24;
  /** Of each process. Node needs 1,024 or more. */
  @Integer('SHELL_MEMORY_MB', 64, 1_048_576) memoryMb = 2048;
  /** Processes and threads of one command. */
  @Integer('SHELL_MAX_PROCESSES', 8, 65_536) maxProcesses = 128;
  @Integer('SHELL_FILE_MB', 1, 1_048_576) fileMb = 256;
  @Integer('SHELL_WORKSPACE_MB', 1, 16_777_216) workspaceMb = 1024;
  /** Commands that one worker runs at once. */
  @Integer('SHELL_CONCURRENCY', 1, 10_000) concurrency = 32;
  /** One folder as every agent's workspace. Set by `world agent --workspace`, never by a variable. */
  workspace?: string;
  /** The data folder that this run has set aside for a temporary one. It stays hidden in `workspace`. */
  usualDataDir?: string;

  /** For a command that asks for longer, or that nobody waits for. */
  get jobSeconds(): number {
    return this.givenJobSeconds ?? Math.max(3600, this.timeoutSeconds);
  }
}
