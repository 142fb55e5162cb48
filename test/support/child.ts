import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:net';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A process that a test started, with everything that it has printed. */
export class Child {
  stdout = '';
  stderr = '';
  #changes = new EventEmitter();
  #ended = false;

  constructor(program, args, options = {}) {
    this.process = spawn(program, args, options);
    for (const name of ['stdout', 'stderr']) {
      this.process[name]?.setEncoding('utf8').on('data', (text) => {
        this[name] += text;
        this.#changes.emit('change');
      });
    }
    this.exited = once(this.process, 'close').then(([code, signal]) => {
      this.#ended = true;
      this.#changes.emit('change');
      return { code, signal, stdout: this.stdout, stderr: this.stderr };
    });
  }

  get output() {
    return this.stdout + this.stderr;
  }

  /** Resolves with the match once the output has it. */
  async waitFor(pattern) {
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match;
      if (this.#ended) throw new Error(`It ended without printing ${pattern}:\n${this.output}`);
      await once(this.#changes, 'change');
    }
  }

  stop(signal = 'SIGTERM') {
    this.process.kill(signal);
    return this.exited;
  }
}
