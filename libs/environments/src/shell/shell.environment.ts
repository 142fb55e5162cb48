import type { Settings } from '@world/config';
import type { Check, Environment, OsContext } from '@world/sdk';
import type { Store } from '@world/store';
import { SPARE_SANDBOXES } from './sandbox';
import type { Shell } from './shell';

/** The shell ends a command itself, to keep its output; the OS's own limit is only the backstop. */
const GRACE_SECONDS = 10;

export function createShell(settings: Settings, store: Store): Environment {
  let opening: Promise<Shell> | undefined;
  let details: string | undefined;
  const open = () => (opening ??= import('./shell.js').then(({ Shell }) => Shell.open(settings)));

  return {
    name: 'shell',
    synonyms: ['bash', 'sh', 'terminal', 'console'],
    summary: 'run commands in your sandbox',
    defaultAction: 'run',
    concurrency: settings.shell.concurrency,
    spareConcurrency: SPARE_SANDBOXES,
    get details() {
      return details;
    },
    commands: [
      {
        name: 'run',
        synonyms: ['exec', 'execute', 'command', 'cmd'],
        summary: 'Run a bash command in your workspace',
        details: 'Everything after "run" goes to bash as it is, with its pipes, quotes and further lines.',
        text: { name: 'command', kind: 'verbatim' },
        flags: {
          timeout: { summary: 'Seconds that it may take. Put it before the command', type: 'number' },
          background: { summary: 'Keep it running while you send other commands', type: 'boolean' },
        },
        example: 'shell run ls -la',
        effect: 'write',
        serial: true,
        stdin: true,
        startsCommands: true,
        backgroundFlag: 'background',
        timeoutSeconds: Math.max(settings.shell.timeoutSeconds, settings.shell.jobSeconds) + GRACE_SECONDS,
        validate({ text, flags }) {
          if (Number(flags.timeout) <= 0) return '--timeout must be more than 0 seconds.';
          return text.includes('\0')
            ? "A command cannot hold a NUL character. Print one with printf '\\0'."
            : undefined;
        },
        async run({ text, flags }, context: OsContext) {
          const [shell, variables] = await Promise.all([open(), store.variables.all(context.agent.id)]);
          const seconds = flags.timeout === undefined ? undefined : Number(flags.timeout);
          return shell.run(
            { command: text, variables, seconds, isBeside: flags.background === 'true' },
            context,
          );
        },
      },
    ],
    async start() {
      details = (await open()).description;
    },
    async stop() {
      const shell = await opening?.catch(() => undefined);
      await shell?.close();
    },
    async check(): Promise<Check[]> {
      const { checkSandbox } = await import('./choose-sandbox.js');
      return [await checkSandbox(settings)];
    },
  };
}
