import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Model-written, model-labelled messages, each with the commands that it should run. */
export function readCases(file) {
  const lines = readFileSync(join(__dirname, '../fixtures', file), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** The part of each command that a label states. */
export function asLabelled(commands) {
  return commands.map(({ environment, action, text = '', flags = {} }) => ({
    environment,
    action,
    text,
    flags,
  }));
}
