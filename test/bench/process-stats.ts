import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** What a child process has used, from Linux's /proc. */
export function statsOf({ process: { pid } }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1]) / 1024;
  return {
    cpuMs: (Number(user) + Number(system)) * MS_PER_TICK,
    memoryMb: megabytes('VmRSS'),
    peakMemoryMb: megabytes('VmHWM'),
    handles: readdirSync(`/proc/${pid}/fd`).length,
  };
}
