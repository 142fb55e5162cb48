import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const START_LIMIT_MS = 120_000;
const START_AGAIN_MS = 500;

/**
 * One process of the stack, across its restarts. `runner.start()` sets `runner.child`, and resolves when that is ready.
 * `stopSignal` is the one at which it shuts down cleanly.
 */
export class Service {
  /** The last output of each time that it ended without being told to. */
  crashes = [];

  constructor(runner, stopSignal = 'SIGTERM') {
    this.runner = runner;
    this.stopSignal = stopSignal;
    this.isReady = false;
    if (runner.child) this.#markReady();
  }

  /** Keeps trying, as a supervisor would: no gateway or worker starts while the database is away. */
  async ensureRunning(signal) {
    const deadline = Date.now() + START_LIMIT_MS;
    while (!this.isReady) {
      signal.throwIfAborted();
      const giveUp = () => void this.kill();
      const timer = setTimeout(giveUp, deadline - Date.now());
      signal.addEventListener('abort', giveUp);
      try {
        await this.runner.start();
        this.#markReady();
      } catch (error) {
        if (Date.now() >= deadline) throw error;
        await sleep(START_AGAIN_MS, undefined, { signal });
      } finally {
        clearTimeout(timer);
        signal.removeEventListener('abort', giveUp);
      }
    }
  }

  /** Signals its children too, since each connection to PostgreSQL is a process. */
  signal(name) {
    const { pid, exitCode, signalCode } = this.runner.child.process;
    if (exitCode !== null || signalCode !== null) return;
    // While stopped, it starts no child that the list would miss.
    process.kill(pid, 'SIGSTOP');
    for (const id of [...childrenOf(pid), pid]) {
      try {
        process.kill(id, name);
      } catch (error) {
        if (error.code !== 'ESRCH') throw error;
      }
    }
  }

  async kill() {
    if (!this.runner.child) return;
    this.isReady = false;
    this.signal('SIGKILL');
    await this.runner.child.exited;
  }

  async shutDown() {
    this.isReady = false;
    await this.runner.child.stop(this.stopSignal);
  }

  #markReady() {
    this.isReady = true;
    void this.runner.child.exited.then(({ stdout, stderr }) => {
      if (this.isReady) this.crashes.push(stdout.slice(-1000) + stderr.slice(-1000));
      this.isReady = false;
    });
  }
}

function childrenOf(pid) {
  const list =
    process.platform === 'linux'
      ? readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')
      : spawnSync('pgrep', ['-P', `${pid}`], { encoding: 'utf8' }).stdout;
  return (list.match(/\d+/g) ?? []).map(Number);
}
