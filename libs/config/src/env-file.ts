import { parse } from 'dotenv';
import { statSync } from 'node:fs';
import { readTextFile } from './text-file';

/** Adds the variables of `.env` to the environment, which wins where it has a value of its own. */
export function loadEnvFile(path = '.env', environment = process.env): void {
  // A folder of that name is usually a Python virtual environment.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  for (const [name, value] of Object.entries(parse(readTextFile(path)))) {
    if (value && !environment[name]?.trim()) environment[name] = value;
  }
}
