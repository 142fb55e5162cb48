import { defineCommand } from 'just-bash';

const OPTION_WITH_VALUE = /^(-[IdnP])(.*)$/s;

/** just-bash takes `-n 1` and `-I {}`, but not the usual `-n1` and `-I{}`; and its `-I` takes words, not lines. */
export const xargs = defineCommand('xargs', (args, { origCommand }) => {
  const options: string[] = [];
  const rest = [...args];
  while (rest[0]?.startsWith('-') && rest[0] !== '--') {
    const word = rest.shift()!;
    const [, option, value] = OPTION_WITH_VALUE.exec(word) ?? [];
    if (option) options.push(option, ...(value ? [value] : rest.splice(0, 1)));
    else options.push(word);
  }
  const hasDelimiter = options.some((word) => ['-d', '-0', '--null'].includes(word));
  if (options.includes('-I') && !hasDelimiter) options.push('-d', '\n');
  return origCommand!([...options, ...rest]);
});
