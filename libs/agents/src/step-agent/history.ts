import type { Message } from '@world/client';
import { abridge } from '../shared/context-window';
import { isModelStep, type LogEntry } from './step';

/** The log as alternating messages, with one line for each entry. */
export function historyOf(firstMessage: string, log: readonly LogEntry[]): Message[] {
  const history: Message[] = [{ role: 'user', content: firstMessage }];
  for (const entry of log) {
    const role = isModelStep(entry) || entry.step === 'unreadable' ? 'assistant' : 'user';
    const last = history.at(-1)!;
    if (last.role === role) last.content += `\n${lineOf(entry)}`;
    else history.push({ role, content: lineOf(entry) });
  }
  return history;
}

function lineOf(entry: LogEntry): string {
  if (entry.step === 'action') {
    return JSON.stringify({ step: entry.step, tool: entry.tool, input: entry.input });
  }
  const { step, content } = entry;
  if (step === 'unreadable' || step === 'prompt') return content;
  return JSON.stringify({ step, content });
}

export function trimObservations(message: string): string {
  const trim = (line: string) => {
    const { step, content } = JSON.parse(line) as { step: 'observe' | 'news'; content: string };
    return JSON.stringify({ step, content: abridge(content) });
  };
  return message
    .split('\n')
    .map((line) => (line.startsWith('{') ? trim(line) : line))
    .join('\n');
}
