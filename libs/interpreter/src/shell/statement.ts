import { matchAt } from '../characters';
import { readUntil } from '../syntax/heredoc';

/** All that decides where a statement ends. What needs no further look, such as a comment, is matched whole. */
const IN_CODE = new RegExp(
  [
    String.raw`\\\r?[^]|(?<![^\s;&|(])#.*|\(\([^\n]{0,200}?\)\)|\$\{[^}\n]{0,200}\}|<<<`,
    String.raw`(?<quoted>\$'[^'\\]*(?:\\[^][^'\\]*)*'|'[^']*'?|${'`[^`]*`?'})`,
    String.raw`<<(?<tabs>-?)[ \t]*(?<word>(?:'[^'\n]*'|"[^"\n]*"|[^\s'"<>|&;()])+)`,
    String.raw`["()\n;]|&&`,
  ].join('|'),
  'g',
);
const IN_DOUBLE_QUOTES = /\\[^]|"|\$\(/g;

export interface Statement {
  end: number;
  /** None of its quotes, brackets and heredocs is left open. */
  closed: boolean;
}

/**
 * Reads one line of bash, with the lines that its quotes, brackets, backslashes and heredocs take in. It ends
 * early at an `&&` or `;` after which `endsBefore` holds.
 */
export function readStatement(
  source: string,
  start: number,
  endsBefore?: (at: number) => boolean,
): Statement {
  const open: string[] = [];
  const heredocs: ((line: string) => boolean)[] = [];
  let closed = true;
  for (let at = start; ;) {
    const match = matchAt(open.at(-1) === '"' ? IN_DOUBLE_QUOTES : IN_CODE, source, at);
    if (!match) return { end: source.length, closed: closed && open.length + heredocs.length === 0 };
    const { 0: token, index, groups: { quoted, tabs, word } = {} } = match;
    at = index + token.length;

    if (quoted) closed &&= isQuotation(quoted, source.charAt(index - 1));
    else if (word) heredocs.push(closesHeredoc(word, Boolean(tabs)));
    else if (token === ')' || (token === '"' && open.at(-1) === '"')) open.pop();
    else if (['"', '(', '$('].includes(token)) open.push(token.slice(-1));
    else if (token === '&&' || token === ';') {
      if (open.length + heredocs.length === 0 && endsBefore?.(at)) return { end: index, closed };
    } else if (token === '\n') {
      for (const closes of heredocs.splice(0)) {
        const heredoc = readUntil(source, at, closes);
        closed &&= heredoc.closed;
        at = heredoc.end + 1;
      }
      if (open.length === 0) return { end: at - 1, closed };
    }
  }
}

/** Bash would pair the apostrophe of `don't` with one in a sentence further down. */
function isQuotation(quoted: string, before: string): boolean {
  const isApostrophe = /\p{L}/u.test(before) && /^'\p{L}.*\n/u.test(quoted);
  return !isApostrophe && quoted.length > 1 && /['`]$/.test(quoted);
}

function closesHeredoc(word: string, stripsTabs: boolean): (line: string) => boolean {
  const name = word.replace(/['"\\]/g, '');
  return (line) => line.replace(stripsTabs ? /^\t+|\r$/g : /\r$/, '') === name;
}
