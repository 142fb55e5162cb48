import { CUT_OFF, NOT_SURE, READS_AS_PROSE } from '../doubts';
import { lineOf } from '../draft';
import type { Reading } from '../reading';
import { type CommandPiece, type Piece, type ProsePiece, textOf } from '../unwrap/pieces';
import { isUsersTurn } from './background';
import { leadsOn, remarksOn, reports, type Stance, stanceAfter, stanceBefore } from './cues';
import { type Group, groupsOf } from './groups';

/** Keeps the commands that are meant, given the words around them. */
export function commandsMeant(pieces: readonly Piece[]): Reading[] {
  const meant: Reading[] = [];
  let carried: Stance = 'meant';
  for (const group of groupsOf(pieces)) {
    if (group.before.some(({ text }) => isUsersTurn(text))) break;
    if (meant.length > 0 && isImagined(group)) break;

    const introduction = textOf(group.before);
    const stated = stanceBefore(introduction);
    carried = stated === 'meant' ? stated : weakest(stated ?? 'meant', carryOver(carried, introduction));
    const around = weakest(carried, stanceAfter(textOf(group.after)), stanceInSentence(group, stated));
    for (const piece of group.commands) {
      const stance = weakest(around, stanceAfter(piece.remark), stanceOfSetting(piece, group, stated));
      if (stance !== 'mentioned') meant.push(withDoubts(piece, group, stance));
    }
  }
  return meant;
}

function weakest(...stances: Stance[]): Stance {
  return stances.includes('mentioned') ? 'mentioned' : stances.includes('doubted') ? 'doubted' : 'meant';
}

/** "Do not run this: … or this: …" holds across words that only join. After a whole sentence, doubt is left. */
function carryOver(stance: Stance, between: string): Stance {
  return stance === 'mentioned' && /(?:^|[.!?])$/.test(between) ? 'doubted' : stance;
}

/** A sentence that breaks off before a command, and perhaps goes on after it, is about that command. */
function stanceInSentence({ before, after: [next] }: Group, stated?: Stance): Stance {
  const line = before.at(-1);
  const breaksOff = line?.setting === 'plain' && /^\p{Lu}\S* .*\p{L}$/u.test(line.text);
  if (!breaksOff || stated === 'meant') return 'meant';
  return /^\p{Ll}/u.test(next?.text ?? '') ? 'mentioned' : 'doubted';
}

/** Later commands count only if the prose between leads on to them, or each has a block of its own. */
function isImagined({ before, commands: [first], followsOutput }: Group): boolean {
  const prose = before.filter(({ setting }) => setting !== 'comment');
  if (followsOutput) return true;
  if (prose.length === 0 || leadsOn(textOf(prose))) return false;
  return first.setting !== 'code' || prose.some(({ setting }) => setting === 'code');
}

function stanceOfSetting(
  { setting, region }: CommandPiece,
  { before, after }: Group,
  stated?: Stance,
): Stance {
  if (setting === 'inline') return after[0]?.adjoins && remarksOn(after[0].text) ? 'mentioned' : 'doubted';
  if (setting === 'code' && before.some((line) => line.region === region && isCode(line))) return 'mentioned';
  if (setting !== 'quoted' || stated === 'meant') return 'meant';
  // A `>` is a prompt when it stands alone, and a quotation among words about somebody.
  const prose = [...before, ...after];
  if (stated || reports(textOf(prose)) || prose.some((line) => line.setting === 'quoted')) return 'mentioned';
  return prose.length > 0 ? 'doubted' : 'meant';
}

/** A line in a fence that is no command, comment or sentence makes the fence a program, or its output. */
function isCode({ text, setting }: ProsePiece): boolean {
  return setting !== 'comment' && !/^\p{Lu}.*[.:!]$/u.test(text);
}

function withDoubts(piece: CommandPiece, group: Group, stance: Stance): Reading {
  const { reading } = piece;
  if (reading.kind === 'unknown' || reading.offer || reading.effect === 'read') return reading;
  const offering = (reason: string) => ({ ...reading, offer: { reason, lines: [lineOf(reading)] } });
  if (reading.effect === 'risky' && reading.openEnded) {
    if (piece.cutOff) return offering(CUT_OFF);
    if (runsOn(piece, group)) return offering(READS_AS_PROSE);
  }
  return stance === 'doubted' ? offering(NOT_SURE) : reading;
}

/** Whether the lines below may be more of a command's text: anything but a whole command, or the end of its block. */
function runsOn(piece: CommandPiece, { commands, after }: Group): boolean {
  const next = commands[commands.indexOf(piece) + 1] ?? after[0];
  if (!next || (piece.region > 0 && next.region !== piece.region)) return false;
  return (
    next.kind === 'prose' || next.reading.kind === 'unknown' || next.reading.naming.missing !== undefined
  );
}
