import { HOME } from '@world/workspace';
import { LOST_FOLDER_NOTICE, type Execution, type Exit } from '../sandbox';
import { PROGRAM_FOLDER, programFunctions } from './os-client';
import { shellQuote, SYSTEM_PATH } from './programs';

export const SETUP_FILE = '/run/setup';
/** The sandbox reports on this descriptor: a NUL once it is up, then its folder and a NUL as it ends. */
export const REPORT_FD = 3;
/** Follows the folder, also with a NUL, if processes were left. */
export const LEFT_PROCESSES = 'left';
/** Out of the way of scripts, which like to use 3. */
const MOVED_REPORT_FD = 217;

/** With no terminal, nothing may wait for a pager, an editor or a password, or hold its output back. */
const DEFAULT_VARIABLES = {
  HOME,
  PATH: `${PROGRAM_FOLDER}:${SYSTEM_PATH}`,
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

/**
 * The trap reports the last folder. `__finish` does so too, in case the command replaced the trap. The braces keep it
 * out of `set -x`.
 */
export const MAIN = `. ${SETUP_FILE}; eval "$__command"; { __finish $?; } 2>/dev/null`;

/** The command and the agent's variables reach bash only in this file, and so no program that runs before it. */
export function setupScript(
  { command, cwd, variables, programs }: Execution,
  defaults: Record<string, string>,
): string {
  const exported = [...Object.entries({ ...DEFAULT_VARIABLES, ...defaults }), ...variables];
  return [
    `exec ${MOVED_REPORT_FD}>&${REPORT_FD} ${REPORT_FD}>&-`,
    // This fails if the worker died before bubblewrap could tie its own life to it.
    `printf '\\0' >&${MOVED_REPORT_FD} || exit`,
    `__report() { builtin printf '%s\\0' "\${PWD-}" >&${MOVED_REPORT_FD}; }`,
    '__finish() { set +x; __report; return "$1"; }',
    `trap '{ __report; } 2>/dev/null' EXIT`,
    // A write past the size limit then fails with a message, instead of killing the shell.
    `trap '' XFSZ`,
    programFunctions(programs),
    ...exported.map(([name, value]) => `export ${shellQuote(`${name}=${value}`)}`),
    `cd ${shellQuote(cwd)} 2>/dev/null || { cd ${HOME}; echo ${shellQuote(LOST_FOLDER_NOTICE)} >&2; }`,
    `__command=${shellQuote(command)}`,
  ].join('\n');
}

export function parseReport(report: string): Omit<Exit, 'code'> {
  const entries = report.split('\0').slice(0, -1);
  const leftProcesses = entries.at(-1) === LEFT_PROCESSES;
  const folder = entries.at(leftProcesses ? -2 : -1);
  return { cwd: folder?.startsWith('/') ? folder : undefined, leftProcesses };
}
