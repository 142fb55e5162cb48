import type { Reading } from '../reading';
import type { Setting } from './decoration';

interface Placed {
  setting: Setting;
  /** No blank line or block's edge parts it from the piece before. */
  adjoins: boolean;
  /** Pieces of one fence or tag share a number. Outside any, it is 0. */
  region: number;
}

export interface ProsePiece extends Placed {
  kind: 'prose';
  text: string;
}

export interface CommandPiece extends Placed {
  kind: 'command';
  reading: Reading;
  /** What else its line says, as in "`exo notes` (to see what I saved)". */
  remark: string;
  /** It ends the message, inside a fence or tag that was never closed. */
  cutOff?: boolean;
  /** It may be source code: it stands in a fence of a programming language, or is written as `name(arguments)`. */
  source?: 'fence' | 'call';
  /** It is a whole block of bash, from a client that expects those to run. */
  isScript?: boolean;
}

/** What a message is made of. `output` stands for a screen that was pasted or imagined. */
export type Piece = ProsePiece | CommandPiece | { kind: 'output' };

export function textOf(prose: readonly ProsePiece[]): string {
  return prose.map(({ text }) => text).join('\n');
}
