import { endOfLine, peekLine, skipSpaces } from '../characters';
import { lineOf } from '../draft';
import { formatCommand } from '../format';
import { isOtherVoice } from '../mentions/background';
import { leadsOn, pointsBelow, signsOff, tellsOutcome } from '../mentions/cues';
import type { Catalogue } from '../names/catalogue';
import { isCommand, readCommand, type Understood } from '../reading';
import { opensAside } from './blocks';
import { type Setting, skipPrefixes } from './decoration';

/** A command, and where it stands. */
interface Placed {
  reading: Understood;
  source: string;
  at: number;
  setting: Setting;
}

interface Line {
  text: string;
  end: number;
  /** A blank line stands above it. */
  apart: boolean;
  /** It is an item of a list, a row of a table, or indented. */
  isItem: boolean;
  isCommand: boolean;
}

const INTRODUCES = /[:,：]["”']?$|<<\S+$/;
const ITEM = /^(?:[-*+•–—|]|\d{1,3}[.)]|\[[ x]\]) /;
/** Enough to tell a remark from the lead-in to another command. */
const FIRST_LINES = 2;
const GOES_ON = 'It is not clear whether the lines below the command are part of its text.';

/**
 * Decides whether the lines below a command are more of its text. They are kept where that is plain, and left where
 * they plainly speak of the command. Otherwise nothing runs, and the whole line is offered.
 */
export function withLinesBelow(catalogue: Catalogue, placed: Placed): Understood {
  const { reading, source, at } = placed;
  const { command, args } = reading;
  const introduces = command.text !== '' && INTRODUCES.test(command.typed);
  if (!args.openEnded) {
    if (!takesWords(reading)) return reading;
    const [next] = linesBelow(catalogue, placed, introduces, FIRST_LINES);
    if (!next || !mayOutlastItsEnd(reading, next, introduces)) return leaving(reading, next?.text);
    if (!args.values.at(-1)?.quotes) {
      return offerAroundFlags(placed, linesBelow(catalogue, placed, introduces));
    }
  }

  const below = linesBelow(catalogue, placed, introduces);
  const lines = reading.effect === 'risky' ? below : withoutRemarks(below, placed, introduces);
  const through = lines.at(-1)?.end;
  const whole = through === undefined ? undefined : readCommand(catalogue, source, at, { through });
  if (whole?.kind !== 'understood') return leaving(reading, below[0]?.text);
  if (whole.offer?.lines.length === 0) return whole;
  if (!whole.offer && !whole.args.afterQuotes && isOneText(lines, reading, introduces)) {
    return leaving(whole, below[lines.length]?.text);
  }
  const choices = introduces || lacksText(reading) ? [whole] : [whole, reading];
  // The lines are scanned next, since they may take the command back. Not so if they hold others, which must not run.
  const taken = lines.some((line) => line.isCommand) ? whole : reading;
  return { ...taken, offer: { reason: GOES_ON, lines: choices.map(lineOf) } };
}

/** A closing quote ends a text unless a colon, a list or hashtags follow. A flag may stand after its first line. */
function mayOutlastItsEnd(
  { command, spec, args, effect, offer }: Understood,
  next: Line,
  introduces: boolean,
): boolean {
  const adjoins = effect !== 'read' && !next.apart && !next.isCommand;
  if (args.values.at(-1)?.quotes) {
    return introduces || (adjoins && (ITEM.test(next.text) || /^#\w/.test(next.text)));
  }
  return adjoins && args.flags.size > 0 && spec.text?.kind !== 'unparsed' && !command.inner && !offer;
}

function offerAroundFlags({ reading, source }: Placed, below: Line[]): Understood {
  const { command, spec, end } = reading;
  const text = command.text + source.slice(end, below.at(-1)?.end ?? end);
  const lines = [formatCommand({ ...command, text }, spec), lineOf(reading)];
  return { ...reading, offer: { reason: GOES_ON, lines } };
}

/** Records a line below a command that was not taken as its text, so that the screen can say so. */
export function leaving(reading: Understood, unread: string | undefined): Understood {
  return unread ? { ...reading, command: { ...reading.command, unread } } : reading;
}

/** The lines up to the next command, prompt or other voice. */
function linesBelow(
  catalogue: Catalogue,
  { reading, source, setting }: Placed,
  introduces: boolean,
  most = Infinity,
): Line[] {
  const lines: Line[] = [];
  const expectsOutput = reading.effect === 'read' || (reading.effect === 'write' && setting === 'prompted');
  let isUnbroken = true;
  for (let end = reading.end, apart = false; source[end] === '\n' && lines.length < most;) {
    const start = end + 1;
    const at = skipSpaces(source, start);
    const text = peekLine(source, at);
    end = endOfLine(source, start);
    if (!text) {
      apart = true;
      continue;
    }
    const prefix = skipPrefixes(source, at);
    const isItem = ITEM.test(text) || at > start + 1;
    const first = peekLine(source, text.startsWith('```') ? end + 1 : prefix.at).replace(
      /^[`*]+|[`*]+$/g,
      '',
    );
    const line = { text, end, apart, isItem, isCommand: isCommand(catalogue, first) };
    // What a colon announces, or a list holds, may look like anything.
    const isAnnounced = introduces && (lines.length === 0 || (isUnbroken && !apart && !lines.at(-1)!.isItem));
    const isAskedAbout =
      lines.length === 0 && /\b(?:this|these)\b.{0,20}\?$/.test(reading.command.typed.slice(-40));
    const isHeld =
      isAnnounced || isAskedAbout || ((introduces || setting === 'plain') && ITEM.test(text) && !apart);
    if (prefix.setting === 'prompted' && prefix.at >= end) break;
    if (!isHeld && line.isCommand) return reading.effect === 'risky' ? lines : withoutLeadIn(lines);
    if (!isHeld && (opensAside(source, at) || (expectsOutput && isOtherVoice(text)))) break;
    if (!isHeld && setting === 'listed' && prefix.setting === 'listed' && at === start) break;
    isUnbroken &&= !apart || lines.length === 0;
    lines.push(line);
    apart = false;
  }
  return lines;
}

/** "Then the timeline:" belongs to the command after it. */
function withoutLeadIn(lines: Line[]): Line[] {
  const last = lines.at(-1);
  const leadsIn = last && !last.isItem && (/^#+ |:$/.test(last.text) || (last.apart && leadsOn(last.text)));
  return leadsIn ? lines.slice(0, -1) : lines;
}

/**
 * Leaves out the lines that are remarks. After a read it leaves out more, since missing words only cost a poorer
 * answer.
 */
function withoutRemarks(lines: Line[], { reading, setting }: Placed, introduces: boolean): Line[] {
  const [first] = lines;
  const { text } = reading.command;
  if (!first || lacksText(reading)) return lines;
  if (reading.effect !== 'read') return signsOff(lines.at(-1)!.text) ? lines.slice(0, -1) : lines;
  // Search terms do not go on after a blank line. A message in whole sentences may.
  const isMessage = /^\p{Lu}\p{Ll}* \p{Ll}|[.!?]$/u.test(text) && /^\p{L}/u.test(first.text);
  const mayGoOn = first.apart
    ? first.isItem || isMessage || /^(?:```|["“]|\p{Ll})/u.test(first.text)
    : setting !== 'prompted';
  if (!introduces && !mayGoOn && !pointsBelow(text)) return [];
  const remark = lines.findIndex(
    (line, index) => (!introduces || (index > 0 && line.apart)) && !line.isItem && tellsOutcome(line.text),
  );
  return remark < 0 ? lines : lines.slice(0, remark);
}

/** A list, or the one paragraph or fence that a colon announces. Nothing is ever published on such a judgement. */
function isOneText(lines: Line[], reading: Understood, introduces: boolean): boolean {
  const { effect, naming } = reading;
  if (effect === 'risky' || naming.missing || lacksText(reading) || lines.some((line) => line.isCommand)) {
    return false;
  }
  if (effect === 'read') return introduces;
  if (lines.every(({ isItem }) => isItem)) return introduces || !lines[0]!.apart;
  const isFence = [lines[0]!, lines.at(-1)!].every(({ text }) => text.startsWith('```'));
  return (
    introduces && (isFence || lines.every(({ isItem, apart }, index) => !isItem && !(apart && index > 0)))
  );
}

function takesWords({ spec, command }: Understood): boolean {
  return command.text !== '' && ['prose', 'keyed', 'unparsed'].includes(spec.text?.kind ?? 'prose');
}

function lacksText({ spec, args }: Understood): boolean {
  return args.values.length < (spec.text?.kind === 'keyed' ? 2 : 1);
}
