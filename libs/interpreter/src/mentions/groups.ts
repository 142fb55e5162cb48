import type { ParsedCommand } from '../interpretation';
import { HELP } from '../names/catalogue';
import type { CommandPiece, Piece, ProsePiece } from '../unwrap/pieces';
import { isOtherVoice } from './background';
import { isCapitalised } from './sentences';

/** Commands that stand together, with the prose on either side of them. */
export interface Group {
  before: ProsePiece[];
  commands: [CommandPiece, ...CommandPiece[]];
  after: ProsePiece[];
  /** What looks like a command's output, or another's turn, stands before it. */
  followsOutput: boolean;
}

/** A row with an id or a handle, or data in brackets. */
const PRINTED_LINE = /^(?:#?\d+:? |(?:\d+\. )?@|[[{|])/;

export function groupsOf(pieces: readonly Piece[]): Group[] {
  const groups: Group[] = [];
  let prose: ProsePiece[] = [];
  let sawScreen = false;
  for (const piece of withoutImaginedHelp(pieces).map(demoteChanceMatch)) {
    if (piece.kind === 'output') sawScreen = true;
    if (piece.kind === 'prose') prose.push(piece);
    if (piece.kind !== 'command') continue;

    const last = groups.at(-1);
    const previous = last?.commands.at(-1);
    const followsOutput = sawScreen || isOutput(previous, prose);
    const leavesBlock = previous?.setting !== 'plain' && piece.setting === 'plain' && !piece.adjoins;
    if (last && prose.length === 0 && !followsOutput && !leavesBlock) last.commands.push(piece);
    else {
      if (last) last.after = withoutIntroduction(prose);
      groups.push({ before: prose, commands: [piece], after: (prose = []), followsOutput });
    }
    sawScreen = false;
  }
  return groups;
}

function isOutput(previous: CommandPiece | undefined, between: ProsePiece[]): boolean {
  const [first] = between;
  if (previous?.setting === 'prompted' && first?.adjoins && first.setting !== 'comment') return true;
  return between.some(({ text }) => isOtherVoice(text) || PRINTED_LINE.test(text));
}

/** After `help`, commands with slots or descriptions are the page that the model expects to see. */
function withoutImaginedHelp(pieces: readonly Piece[]): readonly Piece[] {
  const at = pieces.findIndex((piece) => commandOf(piece)?.action === HELP);
  const isEntry = (piece: Piece) =>
    piece.kind === 'command' && (/^[-–—]/.test(piece.remark) || / <\w+>/.test(commandOf(piece)?.typed ?? ''));
  return at >= 0 && pieces.slice(at + 1).some(isEntry) ? pieces.slice(0, at + 1) : pieces;
}

function commandOf(piece: Piece): ParsedCommand | undefined {
  return piece.kind === 'command' && piece.reading.kind === 'understood' ? piece.reading.command : undefined;
}

/** The line that introduces the next commands says nothing about the last, unless it opens by taking them back. */
function withoutIntroduction(prose: ProsePiece[]): ProsePiece[] {
  const line = prose.at(-1)?.text ?? '';
  const takesBack = /^(?:actually|wait|no\b|scratch|never ?mind|on second)/i.test(line);
  return line.endsWith(':') && !takesBack ? prose.slice(0, -1) : prose;
}

/**
 * Among prose, an environment or an action alone is a heading, a list item or a wrapped line, unless it is set apart
 * as a command would be.
 */
function demoteChanceMatch(piece: Piece, index: number, pieces: readonly Piece[]): Piece {
  if (piece.kind !== 'command' || piece.isScript || piece.setting === 'prompted' || pieces.length === 1) {
    return piece;
  }
  const { reading, setting, adjoins, region } = piece;
  const isWhole =
    reading.kind === 'understood' && (!reading.naming.missing || reading.args.values[0]?.quotes);
  const text = reading.kind === 'understood' ? reading.command.typed : '';
  const [previous, next] = [pieces[index - 1], pieces[index + 1]];
  const isUnderlined =
    isCapitalised(text) && isSpoken(next) && next.adjoins && /^[-=─═]{3,}$/.test(next.text);
  if (isWhole && !isUnderlined) return piece;

  const followsProse = isSpoken(previous) && adjoins && !previous.text.endsWith(':');
  const touchesProse = followsProse || (isSpoken(next) && next.adjoins);
  const isHeading = isCapitalised(text) || text.endsWith(':');
  const isInList =
    setting === 'listed' || (commandOf(piece)?.action === HELP && previous?.kind === 'command');
  const isItem = isInList && commandOf(piece)?.text === '';
  return touchesProse || isHeading || isItem ? { kind: 'prose', text, setting, adjoins, region } : piece;
}

function isSpoken(piece: Piece | undefined): piece is ProsePiece {
  return piece?.kind === 'prose' && piece.setting !== 'comment';
}
