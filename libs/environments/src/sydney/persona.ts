import { readTextFile } from '@world/config';
import { CommandError } from '@world/sdk';
import { DEFAULT_PERSONA } from './default-persona';

/** The operator's persona if a file is named, else the built-in one. A bad file never falls back to it. */
export function readPersona(file: string | undefined): string {
  if (!file) return DEFAULT_PERSONA;
  let persona: string;
  try {
    persona = readTextFile(file).trim();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw badFile(code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
  }
  if (!persona) throw badFile('is empty');
  return persona;
}

function badFile(problem: string): CommandError {
  return new CommandError(
    `The file at SYDNEY_PERSONA_FILE ${problem}. Fix the file, or unset the setting to use the built-in persona.`,
  );
}
