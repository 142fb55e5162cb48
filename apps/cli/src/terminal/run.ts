import { text } from 'node:stream/consumers';
import { chat, exitCodeOf } from '../client/chat';
import { Gateway } from '../client/gateway';
import { printJson, ScreenPrinter } from '../output/print';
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
  const reply = await chat(new Gateway('agent'), [{ role: 'user', content }], {
    agent,
    headers: {
      'X-World-Opening': 'help',
      ...(dryRun && { 'X-World-Dry-Run': 'true' }),
      ...(!frame && { 'X-World-Frame': 'none' }),
    },
    onText: json ? undefined : printer.write,
  }).finally(() => printer.endLine());
  if (json) printJson(reply);
  return exitCodeOf(reply);
}
