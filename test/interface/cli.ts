import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { binOf } from '../support/build';

/** The `world` commands, with their arguments and flags. */
export function readCli(root) {
  const args = ['--require', join(__dirname, 'print-cli.js'), binOf(root), '--version'];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}
