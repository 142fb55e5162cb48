import { defineCommand, type Command, type CommandContext } from 'just-bash';

const XARGS_OPTION_WITH_VALUE = /^(-[IdnP])(.*)$/s;
const DURATION = /^[\d.]+[smhd]?$/;
const TIMEOUT_OPTIONS_WITH_VALUE = ['-k', '--kill-after', '-s', '--signal'];

/**
 * The tools that start another command. just-bash gives that command only the script's `initial` variables, so what
 * has been exported since is passed through `env`.
 */
export function launchers(initial: Record<string, string>): Command[] {
  function exportsOf({ exportedEnv = {} }: CommandContext): string[] {
    const added = Object.entries(exportedEnv).filter(
      ([name, value]) => initial[name] !== value && !['PATH', 'PWD', 'OLDPWD'].includes(name),
    );
    return added.length > 0 ? ['env', ...added.map(([name, value]) => `${name}=${value}`)] : [];
  }
  return Object.entries({ find, timeout, xargs }).map(([name, rewrite]) =>
    defineCommand(name, (args, context) => context.origCommand!(rewrite(args, exportsOf(context)))),
  );
}

function find(args: string[], prefix: string[]): string[] {
  return args.flatMap((word) => (word === '-exec' ? [word, ...prefix] : word));
}

function timeout(args: string[], prefix: string[]): string[] {
  const isDuration = (word: string, index: number) =>
    DURATION.test(word) && !TIMEOUT_OPTIONS_WITH_VALUE.includes(args[index - 1] ?? '');
  const start = args.findIndex(isDuration) + 1;
  return start > 0 && start < args.length ? [...args.slice(0, start), ...prefix, ...args.slice(start)] : args;
}

/** just-bash takes `-n 1` and `-I {}`, but not the usual `-n1` and `-I{}`; and its `-I` takes words, not lines. */
function xargs(args: string[], prefix: string[]): string[] {
  const options: string[] = [];
  const rest = [...args];
  while (rest[0]?.startsWith('-')) {
    const word = rest.shift()!;
    if (word === '--') break;
    const [, option, value] = XARGS_OPTION_WITH_VALUE.exec(word) ?? [];
    if (option) options.push(option, ...(value ? [value] : rest.splice(0, 1)));
    else options.push(word);
  }
  const hasDelimiter = options.some((word) => ['-d', '-0', '--null'].includes(word));
  if (options.includes('-I') && !hasDelimiter) options.push('-d', '\n');
  return [...options, ...(rest.length > 0 ? prefix : []), ...rest];
}
