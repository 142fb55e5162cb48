import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** What a child process has used, from Linux's /proc. */
export function statsOf({ process: { pid } }) {
  const [user, system] = fieldsOf(pid).slice(11, 13);
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1]) / 1024;
  return {
    cpuMs: (Number(user) + Number(system)) * MS_PER_TICK,
    memoryMb: megabytes('VmRSS'),
    peakMemoryMb: megabytes('VmHWM'),
    handles: readdirSync(`/proc/${pid}/fd`).length,
  };
}

/** The CPU time of a process with that of its children, the ended ones too. PostgreSQL has one for each connection. */
export function cpuOfTree({ process: { pid } }) {
  const ticks = readdirSync('/proc').flatMap((id) => {
    const fields = fieldsOf(id);
    return Number(id) === pid || Number(fields[1]) === pid ? fields.slice(11, 15) : [];
  });
  return ticks.reduce((sum, count) => sum + Number(count), 0) * MS_PER_TICK;
}

/** In megabytes, of a process and all below it. Memory that several share is counted once. */
export function memoryOfTree(pid) {
  const children = readdirSync('/proc').filter((id) => Number(fieldsOf(id)[1]) === Number(pid));
  return children.reduce((sum, child) => sum + memoryOfTree(child), shareOf(pid));
}

/** None if it has gone, or has ended and not been collected yet. */
function shareOf(pid) {
  try {
    return /^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1] / 1024;
  } catch {
    return 0;
  }
}

/** Those after the process's name, or none if it has gone. */
function fieldsOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  } catch {
    return [];
  }
}
