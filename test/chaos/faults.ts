import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from './random';

const KINDS = ['kill', 'freeze', 'restart'];
const TARGETS = {
  'gateway 1': KINDS,
  'gateway 2': KINDS,
  'worker 1': KINDS,
  'worker 2': KINDS,
  redis: [...KINDS, 'empty'],
  postgres: KINDS,
};
const SHORT_MS = 2000;
const LONG_SHARE = 0.15;

/** Which process gets which fault, when, and for how long. Most faults are short, and some last up to `longestMs`. */
export function planFaults({ seed, faults, meanGapMs, longestMs }) {
  const random = new Random(`${seed}/faults`);
  return Array.from({ length: faults }, () => {
    const target = random.pick(Object.keys(TARGETS));
    return {
      gapMs: random.between(0, 2 * meanGapMs),
      target,
      kind: random.pick(TARGETS[target]),
      lastsMs: random.between(100, random.chance(LONG_SHARE) ? longestMs : SHORT_MS),
    };
  });
}

/**
 * Causes the faults in order, and resolves when all have healed. Those of different processes overlap. One whose
 * process has not yet recovered waits for that, so a slow machine gets the same faults over a longer time.
 */
export async function causeFaults(plan, services, { signal, onFault }) {
  const healed = new Map();
  for (const fault of plan) {
    await Promise.all([sleep(fault.gapMs, undefined, { signal }), healed.get(fault.target)]);
    onFault(fault);
    const healing = cause(fault, services[fault.target], signal);
    // Its failure is thrown where it is next awaited.
    healing.catch(() => {});
    healed.set(fault.target, healing);
  }
  await Promise.all(healed.values());
}

async function cause({ kind, lastsMs }, service, signal) {
  await service.ensureRunning(signal);
  if (kind === 'empty') return service.empty();
  if (kind === 'freeze') {
    service.signal('SIGSTOP');
    return sleep(lastsMs, undefined, { signal }).finally(() => service.signal('SIGCONT'));
  }
  if (kind === 'kill') {
    await service.kill();
    await sleep(lastsMs, undefined, { signal });
  } else {
    await service.shutDown();
  }
  await service.ensureRunning(signal);
}
