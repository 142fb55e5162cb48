import { matchAt, skipSpaces } from '../characters';
import { type Action, FILE } from '../names/catalogue';
import { flagAt } from './flags';
import { startsPlainSign } from './signs';

/** Places where unquoted text may end. A quoted phrase inside it is matched only to be passed over. */
const BREAK = /\n|&&|;|(?<=[^\S\n])(?:(?:--|[–—])(?=[\p{L}\w$@"])|[|>])|"[^"\n]{0,400}"/gu;
const ONLY_FLAGS =
  /(?:--[\w-]{1,40}(?:[= ](?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\w[\w.,/-]{0,40}))?(?: +|(?=\r?\n|$|&&))){1,8}(?=\r?\n|$|&&)/y;

/** What a reader of arguments must know about the text around them. */
export interface Bounds {
  /** Whether an environment and one of its actions are named here. */
  startsCommand: (at: number) => boolean;
  /** Whether a valid command stands here, and not a sentence that begins like one. */
  isCommand: (at: number) => boolean;
  /** Line breaks before this place are part of the text. */
  through: number;
  /** It stands after a `|`, so its text may be missing. */
  isFed?: boolean;
}

/** Unquoted text ends with its line, at a flag, or at an `&&` or `;` that has a command after it. */
export function endOfUnquoted(
  action: Action,
  source: string,
  start: number,
  bounds: Bounds,
  anyFlag: boolean,
): number {
  const endsAt = (mark: string, index: number) => {
    if (mark === '\n') return index >= bounds.through;
    if (mark === '&&') {
      // "… && file list of receipts" is English.
      const mayBeWord = source.startsWith(`${FILE} `, skipSpaces(source, index + 2));
      return (mayBeWord ? bounds.isCommand : bounds.startsCommand)(index + 2);
    }
    if (mark === '|' || mark === '>') {
      return looksUp(action) && startsPlainSign(source, index, bounds.startsCommand);
    }
    if (mark === ';') return bounds.isCommand(index + 1);
    return (anyFlag && mark === '--') || isFlag(action, source, index);
  };
  for (let at = start + 1; ;) {
    const match = matchAt(BREAK, source, at);
    if (!match) return source.length;
    if (endsAt(match[0], match.index)) return match.index;
    at = match.index + match[0].length;
  }
}

/** A read of one path or address has no free text, only words to look for, as in `--find high tide | wc -l`. */
function looksUp({ spec: { effect, text } }: Action): boolean {
  return effect === 'read' && (text?.kind === 'word' || text?.kind === 'url');
}

/** An unknown `--word` is part of the text, unless it trails a read, where dropping it loses nothing. */
function isFlag(action: Action, source: string, at: number): boolean {
  const flag = flagAt(action, source, at);
  if (!flag) return false;
  if (flag.isHelp || action.spec.otherFlags || (flag.name && flag.certainty !== 'guess')) return true;
  const { effect, text } = action.spec;
  const mayDrop = effect !== 'write' && text?.kind !== 'unparsed';
  return (mayDrop || flag.name !== undefined) && matchAt(ONLY_FLAGS, source, at) !== null;
}
