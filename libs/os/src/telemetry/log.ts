import type { LoggerService } from '@nestjs/common';
import type { Settings } from '@world/config';
import { destination, type Logger, pino } from 'pino';
import { terminalLog } from './terminal-log';

/** The contexts under which Nest logs its own start, which tells an operator nothing. */
const NEST_CHATTER = /^(Nest|InstanceLoader|Router|Routes)/;
const START_FAILURE = ['ExceptionHandler', 'NestApplication'];

/** JSON lines on standard output, or plain ones if that is a terminal, with every secret hidden. Nest's `Logger` writes here too. */
export class Log implements LoggerService {
  readonly lines: Logger;
  /** Lines are gathered into few writes; what is left is written at exit. */
  private readonly stream = destination({ sync: true, minLength: 8192, periodicFlush: 100 });

  constructor(settings: Settings) {
    const level = settings.server.logLevel;
    process.once('exit', () => this.flush());
    this.lines = pino(
      { level, hooks: { streamWrite: (line) => settings.redactor.hide(line) } },
      process.stdout.isTTY ? terminalLog({ showsRequests: level === 'debug' }) : this.stream,
    );
  }

  flush(): void {
    this.stream.flushSync();
  }

  log(message: unknown, ...details: unknown[]): void {
    if (!NEST_CHATTER.test(String(details.at(-1)))) this.write('info', message, details);
  }

  warn(message: unknown, ...details: unknown[]): void {
    this.write('warn', message, details);
  }

  error(message: unknown, ...details: unknown[]): void {
    // Nest would log a failed start, which the caller reports in plain words.
    if (!START_FAILURE.includes(String(details.at(-1)))) this.write('error', message, details);
  }

  debug(message: unknown, ...details: unknown[]): void {
    this.write('debug', message, details);
  }

  /** Nest passes the context last, after the stack if there is one. */
  private write(level: 'debug' | 'info' | 'warn' | 'error', message: unknown, details: unknown[]): void {
    const stack = message instanceof Error ? message.stack : details.at(-2);
    this.lines[level]({ context: details.at(-1), stack }, String(message));
  }
}
