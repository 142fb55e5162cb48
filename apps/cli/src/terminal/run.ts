import { text } from 'node:stream/consumers';
import { connect } from '../connect';
import { printJson, ScreenPrinter } from '../output/print';
import { exitCodeOf } from './exit-code';
import { joinWords } from './join-words';

export interface RunOptions {
  agent?: string;
  dryRun?: boolean;
  frame: boolean;
  json?: boolean;
}

/** Sends one command, prints its screen, and gives the exit code. */
export async function run(
  words: readonly string[],
  { agent, dryRun, frame, json }: RunOptions,
): Promise<number> {
  const content = words.length > 0 || process.stdin.isTTY ? joinWords(words) : await text(process.stdin);
  if (!content.trim()) throw new Error('Give a command, such as: world run help');

  const printer = new ScreenPrinter();
  const reply = await connect('agent')
    .run([{ role: 'user', content }], {
      agent,
      dryRun,
      bare: !frame,
      opening: 'help',
      // Also for JSON, because only a stream outlasts the five minutes for which `fetch` waits in silence.
      onText: json ? () => {} : printer.write,
    })
    .finally(() => printer.endLine());
  if (json) printJson(reply);
  return exitCodeOf(reply);
}
