const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', '/': '/', '\\': '\\' };

export interface LooseObject {
  /** The position after its closing brace. */
  end: number;
  /** Nothing if it cannot be read. */
  value?: Record<string, unknown>;
}

/**
 * Reads the object that opens at `start`, or gives nothing if it never closes. It forgives what has only one
 * meaning: raw line breaks, stray backslashes, single quotes, bare keys and trailing commas. It never guesses
 * where a string ends, since that could turn one command into another.
 */
export function readLooseObject(text: string, start: number): LooseObject | undefined {
  let json = '';
  let depth = 0;
  let syntaxStart = start;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"' || character === "'") {
      const close = closingQuote(text, at);
      json +=
        tidy(text.slice(syntaxStart, at)) + JSON.stringify(unescape(text.slice(at + 1, close), character));
      at = close;
      syntaxStart = close + 1;
    } else if (character === '{') {
      depth++;
    } else if (character === '}' && --depth === 0) {
      return { end: at + 1, value: parse(json + tidy(text.slice(syntaxStart, at + 1))) };
    }
  }
  return undefined;
}

function closingQuote(text: string, open: number): number {
  let at = open + 1;
  while (at < text.length && text[at] !== text[open]) at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** An escape that JSON does not know keeps its backslash, as `grep a\.b` needs. */
function unescape(body: string, quote: string): string {
  return body.replace(/\\(u[\da-fA-F]{4}|.)/gs, (escape, code: string) => {
    if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
    return code === quote ? quote : (ESCAPES[code] ?? escape);
  });
}

/** Mends what stands between strings. */
function tidy(syntax: string): string {
  return syntax.replace(/,\s*(?=[}\]])/g, '').replace(/\b(\w+)\s*:/g, '"$1":');
}

function parse(json: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(json) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}
