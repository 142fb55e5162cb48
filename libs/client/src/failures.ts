import { isRecord, oneLine, Redactor } from '@world/common';
import { VendorError, type VendorFault } from '@world/http';
import { APIError } from 'openai';

const MESSAGE_CHARACTERS = 2000;
const NOT_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_|E(HOST|NET)UNREACH|EADDRNOTAVAIL|ERR_(TLS|SSL)_)|CERT/;

type Refusal = APIError<
  number | undefined,
  Headers | undefined,
  { message?: unknown; code?: unknown } | undefined
>;

/** What to tell the user to mend when the gateway does not take the key. */
export interface KeyAdvice {
  /** Default: `WORLD_INTERFACE_KEY`. */
  setting?: string;
  /** Why there is no key, if there is none. */
  whenMissing?: string;
}

/** Words each failure of a call to one gateway. Only those that it answered have a `status`. */
export class Failures {
  private readonly redactor: Redactor;

  constructor(
    private readonly url: string,
    private readonly key: string | undefined,
    private readonly advice: KeyAdvice,
  ) {
    const { username, password } = new URL(url);
    this.redactor = new Redactor([key, `${username}:${password}`]);
  }

  /** Names the cause of what the SDK threw. A refusal has the `error` of the gateway's answer as its `cause`. */
  of(error: unknown): VendorError {
    if (error instanceof VendorError) return error;
    if (error instanceof SyntaxError) return this.notAGateway(200);
    if (!(error instanceof APIError)) return this.noAnswer(error);
    const { status, headers, error: envelope } = error as Refusal;
    const said = envelope?.message;
    // The key is good, and one of its rules stopped the command.
    if (envelope?.code === 'denied' && typeof said === 'string') return this.error('request', said, status);
    if (status) {
      const refusal = this.refusal(status, typeof said === 'string' ? said : undefined, headers);
      return Object.assign(refusal, { cause: envelope });
    }
    // A stream that has begun reports a failure as an event.
    return typeof said === 'string' ? this.error('server', said) : this.noAnswer(error);
  }

  notAGateway(status: number): VendorError {
    const message = `${this.url} does not answer like a gateway (HTTP ${status}). Check WORLD_URL.`;
    return this.error('malformed', message, status);
  }

  late(timeoutMs: number): VendorError {
    return this.error('timeout', `The gateway at ${this.url} did not answer within ${timeoutMs / 1000} s.`);
  }

  cutOff(): VendorError {
    return this.error('cut', 'The reply was cut off. The command may have run: see "jobs list".');
  }

  downloadCutOff(): VendorError {
    return this.error('cut', 'The download was cut off. Try again.');
  }

  private refusal(status: number, said: string | undefined, headers?: Headers): VendorError {
    if (status === 401 || status === 403) {
      const { setting = 'WORLD_INTERFACE_KEY', whenMissing = `Set ${setting}.` } = this.advice;
      const refused = `The gateway at ${this.url} refused the key. Check ${setting}.`;
      return this.error('auth', this.key ? refused : whenMissing, status);
    }
    if (!said && (status < 400 || status === 404 || status === 405)) return this.notAGateway(status);
    const fault = status === 429 ? 'rate-limit' : status >= 500 ? 'server' : 'request';
    const seconds = parseFloat(headers?.get('retry-after') ?? '');
    const message = said ?? `The gateway at ${this.url} answered HTTP ${status}.`;
    return this.error(fault, message, status, seconds >= 0 ? seconds * 1000 : undefined);
  }

  private noAnswer(error: unknown): VendorError {
    let cause = error;
    while (isRecord(cause) && cause.cause) cause = cause.cause;
    const { code = '', message } = cause as NodeJS.ErrnoException;
    const reason = code === 'ECONNREFUSED' ? '' : ` (${message || code})`;
    return this.error(
      NOT_CONNECTED.test(code) ? 'unreachable' : 'cut',
      `No gateway answers at ${this.url}${reason}. Start one with "world serve" or "npm start", or set WORLD_URL.`,
    );
  }

  private error(fault: VendorFault, message: string, status?: number, retryAfterMs?: number): VendorError {
    return new VendorError(
      fault,
      oneLine(this.redactor.hide(message), MESSAGE_CHARACTERS),
      retryAfterMs,
      status,
    );
  }
}
