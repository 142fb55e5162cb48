import type { CommandInput } from '@world/sdk';
import { quote, quoteWord } from '../quote';

/** Marks content as outside text, because anyone may have written a file or chosen its name. */
export const SOURCE = 'file';

type Flags = CommandInput['flags'];

/** A `file` command for a full path. */
export function hint(action: string, path: string, flags: Flags = {}): string {
  const words = Object.entries(flags).map(([name, value]) => {
    if (name === 'json' || name === 'raw') return value === 'true' ? ` --${name}` : '';
    return ` --${name} ${quoteWord(value)}`;
  });
  return `file ${action} ${/^[\w./-]*\w$/.test(path) ? path : quote(path)}${words.join('')}`;
}
