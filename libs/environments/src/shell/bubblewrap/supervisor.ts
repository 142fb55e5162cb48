import { shellQuote, SYSTEM_PATH } from './programs';
import { LEFT_PROCESSES, MAIN, REPORT_FD } from './script';

export const SUPERVISOR_FILE = '/run/supervisor';
/** The worker sends the command's input here. */
export const INPUT_FD = REPORT_FD + 1;

/** What is about to end gets this many pauses of 10 ms: few while it sleeps, and more while it works. */
const GRACE = { asleep: 10, inAll: 50 };

interface Supervision {
  memoryMb: number;
  maxProcesses: number;
  maxFileBytes: number;
  hasInput: boolean;
  /** Starts something that serves the command, and adds its process id to `ours`. */
  helper?: string;
}

/** The command's own shell cannot do this: its traps, and the readers of its pipes, are done only once it has gone. */
const REPORT_LEFTOVERS = `
for ((pauses = 0, asleep = 0; pauses < ${GRACE.inAll} && asleep < ${GRACE.asleep}; pauses++)); do
  found= working=
  for process in /proc/[0-9]*; do
    [[ " $ours " == *" \${process#/proc/} "* ]] && continue
    found=1
    read -rd '' stat <$process/stat
    [[ \${stat##*) } == [RD]* ]] && working=1
  done
  [[ $found ]] || exit $code
  [[ $working ]] || ((asleep++))
  read -t 0.01 -u ${REPORT_FD}
done
printf '${LEFT_PROCESSES}\\0' >&${REPORT_FD}`;

/** The first script in a sandbox. It sets the limits, runs the command's shell, and sees what that leaves behind. */
export function supervisorScript({
  memoryMb,
  maxProcesses,
  maxFileBytes,
  hasInput,
  helper,
}: Supervision): string {
  return [
    // Whatever the worker itself inherited from its parent is still open here.
    `for fd in /proc/self/fd/*; do fd=\${fd##*/}; ((fd <= ${INPUT_FD})) || exec {fd}>&-; done`,
    // Set inside the user namespace, where the kernel counts this sandbox's processes apart from its user's others.
    `ulimit -v ${memoryMb * 1024} -u ${maxProcesses} -f ${Math.floor(maxFileBytes / 1024)} -c 0 || exit`,
    `PATH=${SYSTEM_PATH} ours="1 $$"`,
    // Only a pipe without a name can be opened again as /dev/stdin after its writer has ended.
    hasInput ? `exec < <(exec cat <&${INPUT_FD} 2>/dev/null); ours+=" $!"` : '',
    `exec ${INPUT_FD}<&-`,
    helper ?? '',
    'trap : HUP INT TERM',
    // Bash would add a line of its own about a shell that was killed.
    'exec 9>&2 2>/dev/null',
    `SHLVL=0 bash --norc -c ${shellQuote(MAIN)} bash 2>&9 9>&-`,
    'code=$?',
    REPORT_LEFTOVERS,
    'exit $code',
  ].join('\n');
}
