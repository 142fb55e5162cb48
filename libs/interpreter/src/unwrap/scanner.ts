import { endOfLine, isEndOfLine, matchAt, peekLine, skipSpaces, trim } from '../characters';
import { announces } from '../mentions/cues';
import type { Catalogue } from '../names/catalogue';
import { findName, startsCommand } from '../names/find-name';
import { readCommand, type Reading } from '../reading';
import { heredocIn } from '../syntax/heredoc';
import { readQuoted } from '../syntax/quotes';
import { type Block, blockAt, findBlockIn } from './blocks';
import { lineOfCall } from './call-line';
import { type Setting, skipPrefixes, unwrapLine } from './decoration';
import { leaving, withLinesBelow } from './lines-below';
import type { CommandPiece, Piece } from './pieces';
import { findScriptIn, holdsOnlyCommands, readScriptBlock, scriptIn } from './script-blocks';
import { parseReAct, parseToolCalls, type ToolCall } from './tool-calls';

/** A place in a region: the message, or the inside of something in it. No command reaches past its region. */
interface Position {
  source: string;
  at: number;
  lineEnd: number;
  setting: Setting;
  region: number;
}

const COMMENT = /#(?!#)|\/\//y;
const SEPARATOR = /(?:&&|;)\s*/y;
const REACT_PAIR = /Action: ([^\n]{1,100})\nAction Input:([^\n]*)/y;
const OPEN_QUOTATION = /(?<!\S)(?:"""|'''|["“„«][^"“”„«»]*$)|(?<=^|: )['‘]/;
const LONGEST_QUOTATION = 10_000;
const MOST_DEPTH = 6;
/** Lines and blocks outside any command. What lies further down is not looked at. */
const MOST_STEPS = 2000;
/** Far more than may run. Reading one can take a pass over the message, so their number is bounded. */
const MOST_READINGS = 60;

/** Walks a message line by line, taking off wrapping and reading each command where it stands. */
export class Scanner {
  private readonly pieces: Piece[] = [];
  private readings = 0;
  private steps = 0;
  private regions = 0;
  private depth = 0;
  private adjoins = false;

  /** With `scripts`, a fenced block of bash is a `shell run`. */
  constructor(
    private readonly catalogue: Catalogue,
    private readonly scripts = false,
  ) {}

  scan(message: string): Piece[] {
    this.scanRegion(message, 'plain');
    return this.pieces;
  }

  /** Gives the command that the region ends with, if it does. */
  private scanRegion(source: string, setting: Setting): CommandPiece | undefined {
    if (this.depth >= MOST_DEPTH) return undefined;
    this.depth++;
    const region = this.regions++;
    const known = this.pieces.length;
    let [lineStart, lineEnd] = [0, -1];
    for (let at = skipSpaces(source, 0); at < source.length && this.steps++ < MOST_STEPS;) {
      if (at > lineEnd) [lineStart, lineEnd] = [at, endOfLine(source, at)];
      if (at === lineEnd) this.adjoins = false;
      else at = skipSpaces(source, this.scanLine({ source, at, lineEnd, setting, region }));
      // The body of a heredoc is data, whichever program reads it.
      if (at === lineEnd) at = heredocIn(source, lineStart, lineEnd)?.end ?? at;
      at = skipSpaces(source, source[at] === '\n' ? at + 1 : at);
    }
    this.depth--;
    const last = this.pieces.at(-1);
    return this.pieces.length > known && last?.kind === 'command' ? last : undefined;
  }

  /** Takes what begins at the position. Like the methods below, it gives the place where that ends. */
  private scanLine(start: Position): number {
    const { source, lineEnd } = start;
    const pair = matchAt(REACT_PAIR, source, start.at);
    if (pair && this.scanCalls([parseReAct(pair[1]!, pair[2]!)], start.setting)) {
      return start.at + pair[0].length;
    }

    const prefix = skipPrefixes(source, start.at);
    const setting = start.setting === 'quoted' ? 'quoted' : (prefix.setting ?? start.setting);
    const position = { ...start, at: prefix.at, setting };
    if (isEndOfLine(source, position.at)) return lineEnd;

    const block = blockAt(source, position.at);
    if (block) return this.scanBlock(block, position);
    if (matchAt(COMMENT, source, position.at)) {
      return this.addProse({ ...position, setting: 'comment' }, lineEnd);
    }
    return (
      this.scanCommands(position) ??
      this.scanWrapped(position) ??
      this.scanProse({ ...position, at: start.at })
    );
  }

  private scanBlock(block: Block, position: Position): number {
    const { kind, body, end, isSource } = block;
    const known = this.pieces.length;
    this.adjoins = false;
    if (kind === 'output') this.pieces.push({ kind });
    if (kind === 'call' && !this.scanCalls(parseToolCalls(body), position.setting)) {
      this.addProse(position, end);
    }
    if (kind === 'code') this.scanCode(block, position);
    for (const piece of isSource ? this.pieces.slice(known) : []) {
      if (piece.kind !== 'command') continue;
      piece.source = kind === 'code' ? 'fence' : 'call';
      if (kind === 'call') piece.region = position.region;
    }
    this.adjoins = false;
    return end;
  }

  private scanCode(block: Block, { source, at, setting }: Position): void {
    const { pieces, readings, steps } = this;
    const known = pieces.length;
    const isOutermost = this.depth === 1 && setting !== 'quoted';
    const indent = () => /^ */.exec(source.slice(source.lastIndexOf('\n', at) + 1, at))![0].length;
    const script = this.scripts && isOutermost ? scriptIn(block, indent()) : undefined;
    const last = this.scanRegion(block.body, asCode(setting));
    if (last && !block.closed) last.cutOff = true;
    if (script === undefined || (this.steps < MOST_STEPS && holdsOnlyCommands(pieces.slice(known)))) return;

    // The lines of a script use up none of what may be spent on the rest of the message.
    [this.readings, this.steps] = [readings + 1, steps];
    const reading = readScriptBlock(this.catalogue, script, block, pieces.slice(known));
    const place = { setting: 'code', adjoins: false, region: this.regions++ } as const;
    pieces.splice(known, Infinity, { kind: 'command', reading, remark: '', isScript: true, ...place });
  }

  /** Says whether any of the calls stands for a command line. */
  private scanCalls(calls: ToolCall[], setting: Setting): boolean {
    const lines = calls.slice(0, MOST_READINGS).flatMap((call) => lineOfCall(this.catalogue, call) ?? []);
    for (const line of lines) this.scanRegion(line, asCode(setting));
    return lines.length > 0;
  }

  /** One command, or several joined by `&&` or `;`. */
  private scanCommands(position: Position): number | undefined {
    const { source, setting, region } = position;
    for (let reading = this.read(position); reading;) {
      const remark = reading.kind === 'understood' ? reading.args.remark : '';
      this.pieces.push({ kind: 'command', reading, remark, setting, adjoins: this.adjoins, region });
      this.adjoins = true;
      const separator = matchAt(SEPARATOR, source, reading.end);
      const next = reading.end + (separator?.[0].length ?? 0);
      if (!separator || next >= source.length) return next;
      reading = this.read({ ...position, at: next }) ?? { kind: 'unknown', end: endOfLine(source, next) };
    }
    return undefined;
  }

  private read({ source, at, setting }: Position): Reading | undefined {
    if (this.readings >= MOST_READINGS || !findName(this.catalogue, source, at)) return undefined;
    this.readings++;
    const reading = readCommand(this.catalogue, source, at, { delimited: setting === 'code' });
    if (reading?.kind !== 'understood') return reading;
    const hasOwnEnd = reading.verbatim || reading.literal || reading.stages !== undefined;
    if (!hasOwnEnd) return withLinesBelow(this.catalogue, { reading, source, at, setting });
    const next = peekLine(trim(source.slice(reading.end, reading.end + 1000)), 0);
    const isRead = /^(?:&&|;)/.test(next) || startsCommand(this.catalogue, next, 0);
    return isRead ? reading : leaving(reading, next);
  }

  private scanWrapped(position: Position): number | undefined {
    const wrapped = unwrapLine(trim(position.source.slice(position.at, position.lineEnd)));
    if (!wrapped) return undefined;
    const keepsSetting = wrapped.setting === 'plain' || position.setting === 'quoted';
    const last = this.scanRegion(wrapped.inside, keepsSetting ? position.setting : wrapped.setting);
    if (last) last.remark += wrapped.remark;
    return position.lineEnd;
  }

  private scanProse(position: Position): number {
    const line = position.source.slice(position.at, position.lineEnd);
    const block = findBlockIn(line) ?? (this.scripts ? findScriptIn(line) : undefined);
    if (block !== undefined) return this.addProse(position, position.at + block);
    return (
      this.scanAnnounced(position) ??
      this.addProse(position, this.endOfQuotation(position, line) ?? position.lineEnd)
    );
  }

  /** A quotation that opens in a line of prose takes in the lines below, up to its closing mark. */
  private endOfQuotation({ source, at }: Position, line: string): number | undefined {
    const opener = line.search(OPEN_QUOTATION);
    if (opener < 0 || this.readings++ >= MOST_READINGS) return undefined;
    const start = at + opener;
    const quoted = readQuoted(source.slice(start, start + LONGEST_QUOTATION), 0);
    return quoted?.closed === 'cleanly' ? endOfLine(source, start + quoted.end) : undefined;
  }

  /** Prose may announce a command on its own line: "Let me check: twitter home", or "I'll run `twitter home`." */
  private scanAnnounced(position: Position): number | undefined {
    const { source, at, lineEnd } = position;
    const [, words, colon = '', tick = ''] = /^([^`:]+)(: )?(`?)/.exec(peekLine(source, at)) ?? [];
    if (!words || !(colon || tick)) return undefined;
    const start = at + words.length + colon.length + tick.length;
    if (!startsCommand(this.catalogue, peekLine(source, start).split('`', 1)[0]!, 0) || !announces(words)) {
      return undefined;
    }

    const close = tick ? source.slice(start, lineEnd).indexOf('`') : lineEnd;
    if (close < 0) return undefined;
    this.addProse(position, start - tick.length);
    if (!tick) return this.scanCommands({ ...position, at: start, setting: 'inline' }) ?? lineEnd;
    this.scanRegion(source.slice(start, start + close), colon ? 'code' : 'inline');
    return this.addProse({ ...position, at: start + close + 1 }, lineEnd);
  }

  private addProse({ source, at, setting, region }: Position, end: number): number {
    const text = trim(source.slice(at, end));
    if (text) this.pieces.push({ kind: 'prose', text, setting, adjoins: this.adjoins, region });
    this.adjoins = true;
    return end;
  }
}

/** Code inside a quotation is still quoted. */
function asCode(around: Setting): Setting {
  return around === 'quoted' ? 'quoted' : 'code';
}
