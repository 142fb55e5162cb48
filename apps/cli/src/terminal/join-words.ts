/** Puts a command line back together after the user's shell has split it and removed its quotes. */
export function joinWords([first = '', ...rest]: readonly string[]): string {
  return [first, ...rest.map(requote)].join(' ');
}

function requote(word: string): string {
  if (/^\S+$/.test(word)) return word;
  const flag = /^--[\w-]+=/.exec(word)?.[0] ?? '';
  const value = word.slice(flag.length);
  return flag + (value.includes("'") ? `"${value.replace(/["\\]/g, '\\$&')}"` : `'${value}'`);
}
