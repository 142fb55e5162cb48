import { endOfLine, glimpse, isEndOfLine, matchAt, skipSpaces, trim } from '../characters';
import { announces } from '../mentions/cues';
import type { Catalogue } from '../names/catalogue';
import { startsCommand } from '../names/find-name';
import { type Reading, readCommand } from '../reading';
import { type Block, blockAt, findBlockIn } from './blocks';
import { lineOfCall } from './call-line';
import { type Setting, skipPrefixes, unwrapLine } from './decoration';
import { parseToolCalls } from './tool-calls';

/** What a message is made of. `adjoins` means that no blank line or block's edge parts it from the piece before. */
export type Piece = ProsePiece | CommandPiece | { kind: 'output' };
export type ProsePiece = { kind: 'prose'; text: string; setting: Setting; adjoins: boolean; region: number };
export type CommandPiece = {
  kind: 'command';
  reading: Reading;
  setting: Setting;
  adjoins: boolean;
  region: number;
};

const COMMENT = /#(?!#)|\/\//y;
const SEPARATOR = /(?:&&|;)\s*/y;
const REACT_PAIR = /Action: *([^\n]{1,100})\nAction Input: *([^\n]*)/y;
const MOST_DEPTH = 6;
/** Far more than may run. It bounds the work on a message made of nothing but commands. */
const MOST_COMMANDS = 60;

/** Walks a message line by line, taking off wrapping and reading each command where it stands. */
export class Scanner {
  private readonly pieces: Piece[] = [];
  private commands = 0;
  private regions = 0;
  private depth = 0;
  private adjoins = false;

  constructor(private readonly catalogue: Catalogue) {}

  scan(message: string): Piece[] {
    this.scanRegion(message, 'plain');
    return this.pieces;
  }

  /** A region is the message, or the inside of something in it. No command reaches past its region. */
  private scanRegion(source: string, setting: Setting): void {
    if (this.depth >= MOST_DEPTH) return;
    this.depth++;
    const region = this.regions++;
    let lineEnd = -1;
    for (let at = skipSpaces(source, 0); at < source.length && this.commands < MOST_COMMANDS;) {
      if (at > lineEnd) lineEnd = endOfLine(source, at);
      if (at === lineEnd) this.adjoins = false;
      else at = skipSpaces(source, this.scanLine({ source, at, lineEnd, setting, region }));
      at = skipSpaces(source, source[at] === '\n' ? at + 1 : at);
    }
    this.depth--;
  }

  /** Takes what begins at the spot, and says where that ends. */
  private scanLine(start: Spot): number {
    const { source, lineEnd } = start;
    const pair = matchAt(REACT_PAIR, source, start.at);
    if (pair) return this.scanReAct(pair[1]!.trim(), pair[2]!.trim(), start.at + pair[0].length);

    const prefix = skipPrefixes(source, start.at);
    const setting = start.setting === 'quoted' ? 'quoted' : (prefix.setting ?? start.setting);
    const spot = { ...start, at: prefix.at, setting };
    if (isEndOfLine(source, spot.at)) return lineEnd;

    const block = blockAt(source, spot.at);
    if (block) return this.scanBlock(block, spot);
    if (matchAt(COMMENT, source, spot.at)) return this.addProse({ ...spot, setting: 'inline' }, lineEnd);
    return this.scanCommands(spot) ?? this.scanWrapped(spot) ?? this.scanProse({ ...spot, at: start.at });
  }

  private scanBlock({ kind, body, end }: Block, spot: Spot): number {
    const setting = spot.setting === 'quoted' ? 'quoted' : 'code';
    this.adjoins = false;
    if (kind === 'output') this.pieces.push({ kind });
    if (kind === 'code') this.scanRegion(body, setting);
    if (kind === 'call') {
      const lines = parseToolCalls(body)
        .slice(0, MOST_COMMANDS)
        .flatMap((call) => lineOfCall(this.catalogue, call) ?? []);
      for (const line of lines) this.scanRegion(line, setting);
      if (lines.length === 0) this.addProse(spot, end);
    }
    this.adjoins = false;
    return end;
  }

  private scanReAct(name: string, input: string, end: number): number {
    const [call] = input.startsWith('{') ? parseToolCalls(`{"arguments": ${input}}`) : [];
    const text = /^(none|n\/a)$/i.test(input) ? '' : (unwrapLine(input)?.inside ?? input);
    this.scanRegion(
      lineOfCall(this.catalogue, { name, args: call?.args ?? { input: text } }) ?? name,
      'code',
    );
    return end;
  }

  /** One command, or several joined by `&&`. */
  private scanCommands({ source, at, setting, region }: Spot): number | undefined {
    let reading = readCommand(this.catalogue, source, at);
    while (reading) {
      this.pieces.push({ kind: 'command', reading, setting, adjoins: this.adjoins, region });
      this.adjoins = true;
      const separator = matchAt(SEPARATOR, source, reading.end);
      const next = reading.end + (separator?.[0].length ?? 0);
      if (++this.commands >= MOST_COMMANDS || !separator || next >= source.length) return next;
      reading = readCommand(this.catalogue, source, next) ?? {
        kind: 'unknown',
        end: endOfLine(source, next),
      };
    }
    return undefined;
  }

  private scanWrapped(spot: Spot): number | undefined {
    const wrapped = unwrapLine(trim(spot.source.slice(spot.at, spot.lineEnd)));
    if (!wrapped) return undefined;
    const keepsSetting = wrapped.setting === 'plain' || spot.setting === 'quoted';
    this.scanRegion(wrapped.inside, keepsSetting ? spot.setting : wrapped.setting);
    const last = this.pieces.at(-1);
    if (last?.kind === 'command' && last.reading.kind === 'understood')
      last.reading.args.remark += wrapped.remark;
    return spot.lineEnd;
  }

  /** Prose may still announce a command: "Let me check: twitter home", or "I'll run `twitter home`." */
  private scanProse(spot: Spot): number {
    const { source, at, lineEnd } = spot;
    const line = source.slice(at, lineEnd);
    const block = findBlockIn(line);
    if (block !== undefined) return this.addProse(spot, at + block);

    const mark = /`|: /.exec(glimpse(source, at));
    if (!mark || !announces(line.slice(0, mark.index))) return this.addProse(spot, lineEnd);
    const start = at + mark.index + mark[0].length;
    const [code, before = '', inside = ''] = /^( ?`?)([^`]+)`/.exec(source.slice(start, lineEnd)) ?? [];
    const isCode = code !== undefined && (mark[0] === '`' || before.endsWith('`'));
    if (!(isCode ? startsCommand(this.catalogue, inside, 0) : startsCommand(this.catalogue, source, start))) {
      return this.addProse(spot, lineEnd);
    }
    this.addProse(spot, start);
    if (!isCode) return this.scanCommands({ ...spot, at: start, setting: 'inline' }) ?? lineEnd;
    this.scanRegion(inside, mark[0] === '`' ? 'inline' : 'code');
    return this.addProse({ ...spot, at: start + code.length }, lineEnd);
  }

  private addProse({ source, at, setting, region }: Spot, end: number): number {
    this.pieces.push({
      kind: 'prose',
      text: trim(source.slice(at, end)),
      setting,
      adjoins: this.adjoins,
      region,
    });
    this.adjoins = true;
    return end;
  }
}

interface Spot {
  source: string;
  at: number;
  lineEnd: number;
  setting: Setting;
  region: number;
}
