import { HOME } from '@world/workspace';
import { LOST_FOLDER_NOTICE, type Execution } from '../sandbox';
import { quote, SYSTEM_PATH } from './programs';

export const SETUP_FILE = '/run/setup';
/** The sandbox reports on this descriptor: a NUL once it is up, then its folder and a NUL as it ends. */
export const REPORT_FD = 3;
/** Out of the way of scripts, which like to use 3. */
const MOVED_REPORT_FD = 217;

/** With no terminal, nothing may wait for a pager, an editor or a password, or hold its output back. */
const DEFAULT_VARIABLES = {
  HOME,
  PATH: SYSTEM_PATH,
  USER: 'agent',
  SHELL: '/bin/bash',
  EMAIL: 'agent@sandbox.invalid',
  LANG: 'C.UTF-8',
  TERM: 'dumb',
  PAGER: 'cat',
  EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  PYTHONUNBUFFERED: '1',
};

/** The second report is for a command that replaced the trap. The braces keep it out of `set -x`. */
export const MAIN = `. ${SETUP_FILE}; eval "$__command"; { __finish $?; } 2>/dev/null`;

/** The command and the agent's variables reach bash only in this file, and so no program that runs before it. */
export function setupScript({ command, cwd, variables }: Execution): string {
  const exported = [...Object.entries(DEFAULT_VARIABLES), ...variables];
  return [
    // Whatever the worker itself inherited from its parent is still open here.
    `for __fd in /proc/self/fd/*; do __fd=\${__fd##*/}; ((__fd <= ${REPORT_FD})) || exec {__fd}>&-; done`,
    `exec ${MOVED_REPORT_FD}>&${REPORT_FD} ${REPORT_FD}>&-`,
    // This fails if the worker died before bubblewrap could tie its own life to it.
    `printf '\\0' >&${MOVED_REPORT_FD} || exit`,
    `__report() { builtin printf '%s\\0' "\${PWD-}" >&${MOVED_REPORT_FD}; }`,
    '__finish() { set +x; __report; return "$1"; }',
    `trap '{ __report; } 2>/dev/null' EXIT`,
    // A write past the size limit then fails with a message, instead of killing the shell.
    `trap '' XFSZ`,
    ...exported.map(([name, value]) => `export ${quote(`${name}=${value}`)}`),
    `cd ${quote(cwd)} 2>/dev/null || { cd ${HOME}; echo ${quote(LOST_FOLDER_NOTICE)} >&2; }`,
    `__command=${quote(command)}`,
  ].join('\n');
}

/** The last folder in what the sandbox reported. */
export function reportedFolder(report: string): string | undefined {
  const folder = report.split('\0').at(-2);
  return folder?.startsWith('/') ? folder : undefined;
}
