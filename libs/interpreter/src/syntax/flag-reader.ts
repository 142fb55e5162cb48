import { isRecord, readLooseJson } from '@world/common';
import { skipSpaces } from '../characters';
import type { Action } from '../names/catalogue';
import type { Arguments } from './arguments';
import type { Cursor } from './cursor';
import { FlagValueReader } from './flag-value-reader';
import { flagSpecOf, keepingQuotes, memberValue } from './flag-values';
import type { Flag } from './flags';
import type { LiteralReader } from './literal';
import type { TextReader } from './text-reader';
import { CONTENT_NAMES, KEY_NAMES, originOfFlag } from './text-sources';
import { joinValues, type Value } from './value';

/** Reads the flags of one command into `found`, whether they are declared, invented or given as a JSON object. */
export class FlagReader {
  private readonly flagValues: FlagValueReader;
  private hasKeyFlag = false;

  constructor(
    private readonly action: Action,
    private readonly cursor: Cursor,
    private readonly found: Arguments,
    private readonly text: TextReader,
    private readonly literals?: LiteralReader,
  ) {
    this.flagValues = new FlagValueReader(action, cursor, text);
  }

  read(flag: Flag): void {
    const { found } = this;
    this.cursor.at = flag.end;
    if (flag.isHelp) {
      found.wantsHelp = true;
      return;
    }
    if (this.readKey(flag)) return;
    if (!flag.name && CONTENT_NAMES.has(flag.typed)) flag.name = this.action.spec.text?.rest;
    const value = this.readValue(flag);
    if (flag.name && value && !found.flags.has(flag.name)) {
      found.flags.set(flag.name, keepingQuotes(value, flagSpecOf(this.action.spec, flag.name)));
      found.guessed ||= flag.certainty === 'guess';
      found.respelled ||= flag.certainty === 'respelled';
      return;
    }
    found.ignored.push(flag.typed);
    found.cutOff ||= Boolean(flag.name) && !value;
    const origin = originOfFlag(flag.typed);
    if (!flag.name && value && (value.quotes || origin !== 'other flag')) {
      this.text.candidates.push({ value, origin });
    }
  }

  /** Flags given as one JSON object. Where text is due, an object is that text unless it names the text's flag. */
  readObject(): boolean {
    const { action, cursor, found } = this;
    const { spec, flags } = action;
    const object =
      spec.otherFlags && cursor.sees(/\{/y) ? readLooseJson(cursor.source, cursor.at) : undefined;
    if (!object || !isRecord(object.value)) return false;
    const members = Object.entries(object.value).map(([key, member]) => {
      const declared = flags.known(key)?.items;
      return { key, member, name: declared?.length === 1 ? declared[0] : undefined };
    });
    const given = [...found.flags.keys(), ...members.map(({ name }) => name)];
    if (this.text.needsText() && !given.includes(spec.text?.flag ?? '')) return false;

    for (const { key, member, name = spec.otherFlags === 'accept' ? key : undefined } of members) {
      const value =
        name !== undefined && !found.flags.has(name) && memberValue(member, flagSpecOf(spec, name));
      if (value) found.flags.set(name, value);
      else found.ignored.push(key);
    }
    cursor.at = object.end;
    return true;
  }

  private readValue(flag: Flag): Value | undefined {
    const { action, cursor, flagValues } = this;
    if (flag.name) {
      const isLiteral = flagSpecOf(action.spec, flag.name).literal;
      return isLiteral ? this.literals?.take() : flagValues.readDeclared(flag, flag.name);
    }
    const invented = flagValues.readInvented(flag);
    if (invented && !invented.namesText && (!invented.isSettled || this.text.candidates.length > 0)) {
      this.text.afterInvented = skipSpaces(cursor.source, cursor.at);
    }
    return invented?.value;
  }

  /** `--id 3` gives the key, which comes first wherever it was typed. */
  private readKey(flag: Flag): boolean {
    const { cursor, found } = this;
    const namesKey = this.text.kind === 'keyed' && !flag.name && KEY_NAMES.has(flag.typed.toLowerCase());
    const hasKey = this.hasKeyFlag || found.values[1]?.quotes !== undefined;
    if (!namesKey || hasKey || this.flagValues.moveToValue(flag) === undefined) return false;
    const text = found.values.length > 0 ? [found.values.reduce((a, b) => joinValues(a, b))] : [];
    found.values = [cursor.takeQuoted() ?? cursor.takeToken(), ...text];
    found.ignored.push(flag.typed);
    this.hasKeyFlag = true;
    return true;
  }
}
