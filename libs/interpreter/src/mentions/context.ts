import { READS_AS_PROSE } from '../doubts';
import { lineOf } from '../draft';
import type { Reading, Understood } from '../reading';
import type { CommandPiece, Piece, ProsePiece } from '../unwrap/scanner';
import { isOtherVoice } from './background';
import { leadsOn, type Stance, stanceAfter, stanceBefore } from './cues';
import { isCapitalised } from './speech';

/** Commands that stand together, with the prose on either side of them. */
interface Group {
  before: ProsePiece[];
  commands: CommandPiece[];
  after: ProsePiece[];
  /** Output or another's turn came first, so the commands answer something that never happened. */
  followsOutput: boolean;
}

const NOT_SURE = 'It is not clear that this was meant to run now. If it was, send it by itself.';

/** Keeps the commands that are meant, given the words around them. */
export function commandsMeant(pieces: readonly Piece[]): Reading[] {
  const meant: Reading[] = [];
  let carried: Stance = 'meant';
  for (const group of groupsOf(pieces.map(demoteChanceMatch))) {
    if (meant.length > 0 && isImagined(group)) break;
    if (group.before.some(({ text }) => /^\W{0,6}(?:user|human)\W{0,2}:/i.test(text))) break;

    const lead = textOf(group.before);
    const before: Stance | undefined = stanceBefore(lead);
    // "Do not run this: … or this: …" holds until something says otherwise.
    const stance: Stance = before ?? (carried === 'mentioned' && !lead.endsWith(':') ? 'doubted' : carried);
    const after = stanceAfter(textOf(group.after));
    carried = stance;
    for (const piece of group.commands) {
      const own = piece.reading.kind === 'understood' ? stanceAfter(piece.reading.args.remark) : 'meant';
      const stances = [stance, after, own, stanceOfSetting(piece, group, before)];
      if (!stances.includes('mentioned')) meant.push(judge(piece, group, stances.includes('doubted')));
    }
  }
  return meant;
}

function groupsOf(pieces: readonly Piece[]): Group[] {
  const groups: Group[] = [];
  let prose: ProsePiece[] = [];
  let followsOutput = false;
  for (const piece of pieces) {
    if (piece.kind === 'output') followsOutput = true;
    else if (piece.kind === 'prose') prose.push(piece);
    else {
      const last = groups.at(-1);
      const previous = last?.commands.at(-1);
      const leavesBlock = previous?.setting !== 'plain' && piece.setting === 'plain' && !piece.adjoins;
      if (last && prose.length === 0 && !followsOutput && !leavesBlock) last.commands.push(piece);
      else {
        const [next] = prose;
        const isPrinted = next?.adjoins && previous?.setting === 'prompted' && next.setting !== 'inline';
        followsOutput ||= Boolean(isPrinted) || prose.some(({ text }) => isOtherVoice(text));
        // The line that introduces these commands says nothing about the ones before.
        if (last)
          last.after = prose.at(-1)?.text.endsWith(':') && !isRetraction(prose) ? prose.slice(0, -1) : prose;
        groups.push({ before: prose, commands: [piece], after: (prose = []), followsOutput });
        followsOutput = false;
      }
    }
  }
  return groups;
}

const isRetraction = (prose: ProsePiece[]) =>
  /^(?:actually|wait|no\b|scratch|never ?mind)/i.test(prose.at(-1)!.text);

/** Half a name among prose is a heading, an item or a wrapped line, unless it is set apart as a command would be. */
function demoteChanceMatch(piece: Piece, index: number, pieces: readonly Piece[]): Piece {
  if (piece.kind !== 'command' || piece.setting === 'prompted' || pieces.length === 1) return piece;
  const { reading, setting, adjoins, region } = piece;
  if (reading.kind === 'understood' && (!reading.naming.missing || reading.args.values[0]?.quotes))
    return piece;
  const [previous, next] = [pieces[index - 1], pieces[index + 1]];
  const followsProse = previous?.kind === 'prose' && adjoins && !previous.text.endsWith(':');
  const touchesProse = followsProse || (next?.kind === 'prose' && next.adjoins);
  const text = reading.kind === 'understood' ? reading.command.typed : '';
  const isChance = touchesProse || setting === 'listed' || isCapitalised(text) || text.endsWith(':');
  return isChance ? { kind: 'prose', text, setting, adjoins, region } : piece;
}

/** Later commands count only if the prose between leads on to them, or each has a block of its own. */
function isImagined({ before, commands: [first], followsOutput }: Group): boolean {
  const prose = before.filter(({ setting, text }) => setting !== 'inline' || !/^(?:#|\/\/)/.test(text));
  if (followsOutput) return true;
  if (prose.length === 0 || leadsOn(textOf(prose))) return false;
  return first!.setting !== 'code' || prose.some(({ setting }) => setting === 'code');
}

/** Quotation marks, and backticks inside a sentence, are how one speaks of a command. */
function stanceOfSetting({ setting }: CommandPiece, { before, after }: Group, lead?: Stance): Stance {
  if (setting === 'inline') return stanceAfter(textOf(after)) === 'meant' ? 'doubted' : 'mentioned';
  if (setting !== 'quoted' || lead === 'meant') return 'meant';
  if (before.length > 0) return 'mentioned';
  return after.length > 0 ? 'doubted' : 'meant';
}

function judge(piece: CommandPiece, { commands, after: [next] }: Group, doubted: boolean): Reading {
  const { reading } = piece;
  if (reading.kind === 'unknown' || reading.offer || !reading.dangerous) return reading;
  const runsOn = reading.openEnded && piece === commands.at(-1) && next?.region === piece.region;
  if (runsOn) return withOffer(reading, READS_AS_PROSE);
  return doubted ? withOffer(reading, NOT_SURE) : reading;
}

function withOffer(reading: Understood, reason: string): Understood {
  return { ...reading, offer: { reason, lines: [lineOf(reading)] } };
}

function textOf(prose: readonly ProsePiece[]): string {
  return prose.map(({ text }) => text).join('\n');
}
