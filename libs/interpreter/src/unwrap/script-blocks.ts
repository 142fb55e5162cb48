import { fenced } from '@world/common';
import { CUT_OFF } from '../doubts';
import type { Catalogue } from '../names/catalogue';
import { type Reading, readCommand } from '../reading';
import type { Block } from './blocks';
import type { Piece } from './pieces';

const LANGUAGES = /^(?:bash|sh|shell|zsh)$/i;
const SESSIONS = /^(?:console|shell-?session)$/i;
const OTHER_FILE =
  'In a script, file is another program. Put world before it, or give the file command a block of its own.';
const NO_SHELL = 'That is a script, and this system has no shell to run it.';

/** The script in a fenced block, less the fence's own indent. A session counts only if every line has a `$` prompt. */
export function scriptIn({ language = '', body }: Block, indent: number): string | undefined {
  if (!LANGUAGES.test(language) && !SESSIONS.test(language)) return undefined;
  const lines = body
    .trimEnd()
    .split('\n')
    .map((line) => line.slice(Math.min(indent, line.search(/[^ ]|$/))));
  if (lines.every((line) => line.startsWith('$ ') || !line.trim())) {
    return lines.map((line) => line.slice(2)).join('\n') || undefined;
  }
  return LANGUAGES.test(language) && !lines[0]!.startsWith('$ ') ? lines.join('\n') : undefined;
}

/** Where a script's fence opens at the end of a line of prose. */
export function findScriptIn(line: string): number | undefined {
  const at = line.lastIndexOf('```');
  return at > 0 && line[at - 1] === ' ' && LANGUAGES.test(line.slice(at + 3).trimEnd()) ? at : undefined;
}

/** Whether a block has only commands of the OS, with nothing in them that only bash could work out. */
export function holdsOnlyCommands(pieces: readonly Piece[]): boolean {
  return pieces.every((piece) => {
    if (piece.kind !== 'command') return piece.kind === 'prose' && piece.setting === 'comment';
    const { reading } = piece;
    if (reading.kind !== 'understood' || reading.naming.missing || reading.args.stray) return false;
    const { text, flags } = reading.command;
    const hasChain = reading.args.openEnded && text.includes(' && ');
    return (
      reading.verbatim ||
      reading.literal ||
      !(hasChain || [text, ...Object.values(flags)].join().includes('$('))
    );
  });
}

/** The `shell run` that a block stands for. `pieces` are what it would be read as otherwise. */
export function readScriptBlock(
  catalogue: Catalogue,
  script: string,
  { end, closed }: Block,
  pieces: readonly Piece[],
): Reading {
  // The program `file` would write nothing, and still end well.
  if (pieces.some(isFileCommand)) return { kind: 'unknown', end, offer: { reason: OTHER_FILE, lines: [] } };
  const reading = catalogue.shell && closed && readCommand(catalogue, `shell run ${fenced(script)}`, 0);
  return (
    reading || { kind: 'unknown', end, offer: { reason: catalogue.shell ? CUT_OFF : NO_SHELL, lines: [] } }
  );
}

function isFileCommand(piece: Piece): boolean {
  if (piece.kind !== 'command' || piece.reading.kind !== 'understood') return false;
  const { actions, certainty, missing } = piece.reading.naming;
  return actions[0]!.isOnFiles && certainty === 'declared' && !missing;
}
