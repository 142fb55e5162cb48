import { Test } from '@nestjs/testing';
import { Settings } from '@world/config';
import { JobRecovery, Log, readPlugin } from '@world/os';
import { CommandError, outside } from '@world/sdk';
import { Store } from '@world/store';
import { sql } from 'kysely';
import { EventEmitter, once } from 'node:events';
import { setImmediate as nextLoop } from 'node:timers/promises';
import { GatewayModule } from '../../apps/gateway/src/gateway.module';
import { createServer } from '../../apps/gateway/src/http/server';
import { ADMIN_KEY, AGENT_KEY, GatewayDriver } from './gateway-driver';
import { makeTempDir, removeDir } from './temp';

export const START = Date.parse('2027-03-01T09:00:00Z');
export const RETRY = { 'x-stainless-retry-count': '1' };
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const log = new Log(new Settings({ LOG_LEVEL: 'silent' }));

/** Time stands still unless a test moves it. */
export const clock = {
  /** Lets this much time pass, with every timer that falls in it. */
  advance: (ms) => jest.advanceTimersByTimeAsync(ms),
  /** Sets the date forward and fires no timer, for spans of hours or days. */
  jump: (ms) => jest.setSystemTime(Date.now() + ms),
  /** Lets time pass in small steps until the promise settles. */
  async advanceUntil(promise) {
    let isSettled = false;
    promise.finally(() => (isSettled = true)).catch(() => {});
    while (!isSettled) await clock.advance(10).then(() => nextLoop());
    return promise;
  },
};

/** `look`, `make` and `launch` are a read, a write and a risky command. One whose text begins with "hold" is left to the test. */
function createLab() {
  const calls = [];
  const arrivals = new EventEmitter();
  const callsOf = (text) => calls.filter((call) => call.text === text);
  const run = ({ text }, context) =>
    new Promise((resolve, reject) => {
      const end = (output = `Done: ${text}`) => {
        context.countTokens(7);
        resolve({
          output: outside('lab', output),
          hints: ['lab look again', 'exo notes', 'no such command'],
        });
      };
      const fail = (message) => reject(new CommandError(message));
      context.signal.addEventListener('abort', () => reject(context.signal.reason));
      calls.push({ text, context, end, fail });
      arrivals.emit('call');
      if (!text.startsWith('hold')) end();
    });
  const command = (name, effect) => ({
    name,
    effect,
    summary: effect,
    text: { name: 'text' },
    timeoutSeconds: 600,
    run,
  });
  return {
    environment: {
      name: 'lab',
      summary: 'commands that a test controls',
      commands: [command('look', 'read'), command('make', 'write'), command('launch', 'risky')],
    },
    /** The text of each call, in the order in which they started. */
    started: () => calls.map(({ text }) => text),
    /** Resolves with the nth call of this text, as `{context, end, fail}`, once it has started. */
    async call(text, nth = 1) {
      while (callsOf(text).length < nth) await once(arrivals, 'call');
      return callsOf(text)[nth - 1];
    },
  };
}

/** The gateway's real modules in this process, on a fresh SQLite store, with in-process jobs and the lab. */
class TestOs extends GatewayDriver {
  lab = createLab();
  dir = makeTempDir();

  async open({ env = {}, plugins = [] }) {
    const keys = { WORLD_INTERFACE_KEY: AGENT_KEY, WORLD_ADMIN_KEY: ADMIN_KEY };
    const off = { SHELL_SANDBOX: 'off', BROWSER_PATH: 'off' };
    const settings = new Settings({ ...keys, WORLD_DATA_DIR: this.dir, ...off, ...env });
    const plugin = await readPlugin(settings, { source: 'test' }, () => [this.lab.environment, ...plugins]);
    const module = await Test.createTestingModule({ imports: [GatewayModule.forRoot(settings, [plugin])] })
      .setLogger(log)
      .compile();
    this.app = module.createNestApplication(createServer(settings, log), { bodyParser: false });
    await this.app.listen(0, '127.0.0.1');
    this.url = await this.app.getUrl();
  }

  /** The client's own time limit would be on the test's clock. */
  client(options) {
    return super.client({ timeout: LONGEST_TIMER_MS, ...options });
  }

  async statusOf(command, options) {
    return (await this.run(command, options)).status;
  }

  /** Gives the id of the job that the message's last command became. */
  async jobOf(command, options) {
    const { status, job } = (await this.run(command, options)).commands.at(-1);
    expect(status).toBe('pending');
    return job;
  }

  /** Resolves when every job has ended and is recorded. */
  idle() {
    return this.app.get(JobRecovery).idle();
  }

  /** Makes the database refuse writes, or take them again. */
  async setWritable(isWritable) {
    await sql.raw(`pragma query_only = ${!isWritable}`).execute(this.app.get(Store).db);
  }

  async close() {
    await clock.advanceUntil(this.app.close());
    removeDir(this.dir);
  }
}

/** Gives the function that starts a `TestOs`. Each is closed after its test. */
export function useTestOs() {
  const opened = [];
  beforeEach(() => {
    const doNotFake = [
      'setImmediate',
      'clearImmediate',
      'nextTick',
      'queueMicrotask',
      'hrtime',
      'performance',
    ];
    jest.useFakeTimers({ now: START, doNotFake });
  });
  afterEach(async () => {
    for (const os of opened.splice(0)) await os.close();
    jest.useRealTimers();
  });
  return async (options = {}) => {
    const os = new TestOs();
    await os.open(options);
    opened.push(os);
    return os;
  };
}
