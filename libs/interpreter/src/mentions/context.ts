import { CUT_OFF, NOT_SURE, offerOf } from '../doubts';
import type { Reading, Understood } from '../reading';
import { type CommandPiece, type Piece, type ProsePiece, textOf } from '../unwrap/pieces';
import { isUsersTurn } from './background';
import { isHearsay, leadsOn, remarksOn, reports, type Stance, stanceAfter, stanceBefore } from './cues';
import { type Group, groupsOf } from './groups';

const SOURCE_LINE = /[{;]$|^[})]|\):$|^(?:import|from|def|for|if|with) .*[:\w]$|^[\w. ]{1,60} [-+]?= \S/;
const TABLE_RULE = /^:?-{3,}:? ?\| ?:?-{3}/;
const WARNING =
  /\b(?:do not|don['’]t|never|(?:must|should|will|would) not|(?:wo|should|must)n['’]t) (?:run|execute)(?: (?:this|these|it|that|the following)\b[^.,;:]{0,30})?[:.!]$/i;

/** Keeps the commands that are meant, given the words around them. */
export function commandsMeant(pieces: readonly Piece[]): Reading[] {
  const meant: Reading[] = [];
  // In a message with a script, a command that lacks its environment or its action is only a word of the reasoning.
  const hasScript = pieces.some((piece) => piece.kind === 'command' && piece.isScript);
  let carried: Stance = 'meant';
  for (const group of groupsOf(pieces)) {
    if (group.before.some(({ text }) => isUsersTurn(text))) break;
    const isLoose = meant.length > 0 && !followsOn(group);
    if (meant.length > 0 && group.followsOutput) break;

    const introduction = textOf(group.before);
    const stated = stanceBefore(introduction, group.commands.every(isFencedWork));
    carried = stated === 'meant' ? stated : weakest(stated ?? 'meant', carryOver(carried, introduction));
    const around = weakest(carried, stanceAfter(textOf(group.after)), stanceInSentence(group, stated));
    for (const piece of group.commands) {
      const stance = piece.isScript
        ? stanceOnScript(group)
        : weakest(around, stanceAfter(piece.remark), stanceOfSetting(piece, group, stated));
      const isChance = piece.reading.kind === 'unknown' || piece.reading.naming.missing !== undefined;
      if (hasScript && isChance && !piece.isScript) continue;
      if (stance === 'mentioned' || isInProgram(piece, group)) continue;
      const { reading } = piece;
      if (!isLoose) meant.push(withDoubts(piece, stance));
      else if (reading.kind === 'understood') {
        meant.push(reading.offer ? reading : offering(reading, NOT_SURE));
      }
    }
    if (isLoose) break;
  }
  return meant;
}

/** Coding agents reason freely around their scripts, so only a plain warning holds one back. */
function stanceOnScript({ before }: Group): Stance {
  return WARNING.test(before.at(-1)?.text.slice(-400) ?? '') ? 'doubted' : 'meant';
}

function isFencedWork({ setting, reading }: CommandPiece): boolean {
  return setting === 'code' && reading.kind === 'understood' && reading.effect !== 'risky';
}

function weakest(...stances: Stance[]): Stance {
  return stances.includes('mentioned') ? 'mentioned' : stances.includes('doubted') ? 'doubted' : 'meant';
}

/**
 * A warning carries over joining words, as in "Do not run this: … or this: …". After a whole sentence, it weakens to
 * a doubt.
 */
function carryOver(stance: Stance, between: string): Stance {
  return stance === 'mentioned' && /(?:^|[.!?])$/.test(between) ? 'doubted' : stance;
}

/** A sentence that breaks off before a command, and perhaps goes on after it, is about that command. So is a table. */
function stanceInSentence({ before, commands: [first], after: [next] }: Group, stated?: Stance): Stance {
  const line = before.at(-1);
  if (first.adjoins && TABLE_RULE.test(line?.text ?? '')) return 'mentioned';
  const breaksOff = line?.setting === 'plain' && /^\p{Lu}\S* .*\p{L}$/u.test(line.text);
  if (!breaksOff || stated === 'meant') return 'meant';
  if (/^\p{Ll}/u.test(next?.text ?? '')) return 'mentioned';
  // A fence needs no full stop to set it off.
  return first.setting === 'code' && !stated && !isHearsay(line.text) ? 'meant' : 'doubted';
}

/** Later commands count only if the prose between leads on to them, or each has a block of its own. */
function followsOn({ before, commands: [first] }: Group): boolean {
  const prose = before.filter(({ setting }) => setting !== 'comment');
  if (prose.length === 0 || leadsOn(textOf(prose))) return true;
  return first.setting === 'code' && prose.every(({ setting }) => setting !== 'code');
}

function stanceOfSetting(
  { setting, region }: CommandPiece,
  { before, after }: Group,
  stated?: Stance,
): Stance {
  if (setting === 'inline') return after[0]?.adjoins && remarksOn(after[0].text) ? 'mentioned' : 'doubted';
  const isFenced = setting === 'code' && region > 0;
  if (isFenced && before.some((line) => line.region === region && isCode(line))) return 'mentioned';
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

/**
 * In a fence of source code, an environment or an action alone is a function's name. So is any name in the middle of
 * a program.
 */
function isInProgram({ source, reading, setting, region }: CommandPiece, { before, after }: Group): boolean {
  if (!source) return false;
  const others = [...before, ...after].filter((line) => line.region === region);
  if (source === 'call') return others.some(({ text }) => SOURCE_LINE.test(text.slice(0, 400)));
  const isPartial = reading.kind === 'unknown' || reading.naming.missing !== undefined;
  // A marker there is the `+` or `-` of a diff.
  return isPartial || setting === 'listed' || others.some(isCode);
}

function withDoubts({ reading, cutOff }: CommandPiece, stance: Stance): Reading {
  if (reading.kind === 'unknown' || reading.offer || reading.effect === 'read') return reading;
  if (cutOff && reading.args.openEnded) {
    if (reading.effect === 'risky') return offering(reading, CUT_OFF);
    // No line is offered, since running one with half of its heredoc would overwrite a file.
    if (reading.verbatim || reading.literal) return { ...reading, offer: { reason: CUT_OFF, lines: [] } };
  }
  return stance === 'doubted' ? offering(reading, NOT_SURE) : reading;
}

function offering(reading: Understood, reason: string): Reading {
  return { ...reading, offer: offerOf(reading, reason) };
}
