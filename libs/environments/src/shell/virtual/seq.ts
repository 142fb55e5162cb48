import { type Command, defineCommand } from 'just-bash';
import type { HostLink } from './host-link';
import { ON_SCREEN } from './live-output';

const LINES_AT_ONCE = 8192;

/** just-bash builds a tool's whole output in memory. A long count that is bound for the screen goes there in pieces. */
export function streamingSeq(host: HostLink): Command {
  return defineCommand('seq', async (args, { env, origCommand }) => {
    const isPlain = args.length > 0 && args.length <= 3 && args.every((arg) => /^-?\d{1,15}$/.test(arg));
    const first = args.length > 1 ? Number(args[0]) : 1;
    const step = args.length > 2 ? Number(args[1]) : 1;
    if (!env.has(ON_SCREEN) || !isPlain || step === 0) return origCommand!(args);

    const count = Math.floor((Number(args.at(-1)) - first) / step) + 1;
    for (let index = 0; index < count;) {
      const end = Math.min(count, index + LINES_AT_ONCE);
      let text = '';
      for (; index < end; index++) text += `${first + index * step}\n`;
      await host.printInStep('stdout', new TextEncoder().encode(text));
    }
    return { stdout: '', stderr: '', exitCode: 0 };
  });
}
