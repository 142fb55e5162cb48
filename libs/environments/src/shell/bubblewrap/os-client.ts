import { WORLD } from '../sandbox';
import { CHANNEL } from './channel';
import { shellQuote } from './programs';

export const PROGRAM_FOLDER = '/run/bin';

export const TICKET_LENGTH = 8;
/** The tickets that turn a caller away. */
export const CROWDED = 'crowded.';
export const BROKEN = 'broken..';

/**
 * The sandbox's side of an OS command. It is bash and named pipes because starting any process would take longer
 * than most commands do. Only input, and output that is large or binary, need a `cat`.
 *
 * The caller rings `bell` and takes a ticket, which names its own pipes. On `up` it sends fields that end in NUL: the
 * number of words, its folder, and the words. It keeps `up` open for as long as it lives. On `down` it is told:
 * - `stdin`: copy your input to `in`, and send the status of that copy;
 * - `stdout`: open `out`, send a field to say so, and copy from it;
 * - `exit <code> <bytes of stdout> <bytes of stderr>`, followed by those bytes.
 */
const CLIENT = `
__os() {
  local LC_ALL=C IFS=' ' TMOUT= __ticket __step __code __out __err
  builtin printf . >${CHANNEL}/bell && builtin read -rN${TICKET_LENGTH} __ticket <${CHANNEL}/tickets || return 1
  case $__ticket in
    ${CROWDED}) builtin echo 'Too many World Interface commands at once. Wait for some of them to end.' >&2; return 1;;
    ${BROKEN}) builtin echo 'The worker could not make the pipes for this command.' >&2; return 1;;
  esac
  __ticket=${CHANNEL}/$__ticket
  {
    builtin printf '%s\\0' $# "$PWD" "$@" >&9
    while builtin read -ru8 __step __code __out __err; do
      case $__step in
        stdin) { command -p cat 8<&- 9>&-; } >"$__ticket.in"; builtin printf '%s\\0' $? >&9;;
        stdout) { builtin printf '\\0' >&9; command -p cat 8<&- 9>&-; } <"$__ticket.out" || return;;
        exit)
          builtin read -ru8 -N"$__out" __out
          builtin read -ru8 -N"$__err" __err
          builtin printf %s "$__out" || __code=1
          builtin printf %s "$__err" >&2
          return "$__code";;
      esac
    done
    return 1
  } 8<"$__ticket.down" 9>"$__ticket.up"
}`;

/** `-p` keeps out the script's `BASH_ENV`, options and exported functions. */
export const PROGRAM = `#!/bin/bash -p
${CLIENT}
[[ \${0##*/} == ${WORLD} ]] || set -- "\${0##*/}" "$@"
__os "$@"
`;

/** Runs a name's own program if the script has put one on its `PATH`, as a virtual environment may. */
const DISPATCH = `
__program() {
  [[ $1 == ${WORLD} ]] && { __os "\${@:2}"; return; }
  local __rest=$PATH:
  while [[ $__rest && $__rest != ${PROGRAM_FOLDER}:* ]]; do
    [[ -f \${__rest%%:*}/$1 && -x \${__rest%%:*}/$1 ]] && { command "$@"; return; }
    __rest=\${__rest#*:}
  done
  __os "$@"
}`;

/** The real `file` takes `file write a.txt hello` for three names, and exits with 0. */
const FILE_HINT = `
file() {
  { local -; set +eux; } 2>/dev/null
  if [[ $1 == @(list|read|write|edit|share|delete) && ! -e $1 ]]; then
    builtin echo "file is the Linux program here. For the World Interface command, use: ${WORLD} file $1" >&2
    return 1
  fi
  command file "$@"
}`;

/** The same programs as functions of the command's own shell, out of reach of its `set -eux`. */
export function programFunctions(names: readonly string[]): string {
  const define = (name: string) =>
    `${name}() { { local -; set +aeux; } 2>/dev/null; __program ${shellQuote(name)} "$@"; }`;
  return [CLIENT, DISPATCH, names.includes('file') ? '' : FILE_HINT, ...[WORLD, ...names].map(define)].join(
    '\n',
  );
}

/** Bubblewrap's arguments for the programs other than `world`. */
export function programLinks(names: readonly string[]): string[] {
  return names.flatMap((name) => ['--symlink', WORLD, `${PROGRAM_FOLDER}/${name}`]);
}
