import { Redactor } from '@world/common';
import { EventEmitter } from 'node:events';
import { expandEndpoint, type Variables } from './expand-endpoint';
import { isGone, reasonOf, Refusal } from './failures';
import type { Endpoint } from './server-config';
import { type Listing, Session } from './session';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;
/** Not every server says when its tools change, and asking also finds one that hangs. */
const REFRESH_MS = 30_000;
const REFRESH_SOON_MS = 100;

export interface Outage {
  reason: string;
  stderr: string;
}

/** Keeps one session with a server open, opening another whenever it is lost. */
export class Connection extends EventEmitter<{ listing: [Listing]; down: [Outage] }> {
  /** Knows this server's secrets. */
  readonly redactor = new Redactor();
  private session?: Session;
  private opening?: Promise<Session>;
  private timer?: NodeJS.Timeout;
  private isRefreshDue = false;
  private failures = 0;
  private stopped = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly variables: Variables,
  ) {
    super();
  }

  /** The open session. If there is none, it tries now instead of waiting for the next retry. */
  open(): Promise<Session> {
    if (this.stopped) return Promise.reject(new Error('it is being stopped'));
    return (this.opening ??= this.connect().catch((error: unknown) => {
      this.lose(error);
      throw error;
    }));
  }

  /** Gives up on a session, unless another has already taken its place. */
  drop(session: Session, error: unknown): void {
    if (session === this.session) this.lose(error);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.session?.close();
  }

  private async connect(): Promise<Session> {
    clearTimeout(this.timer);
    const { endpoint, secrets } = expandEndpoint(this.endpoint, this.variables);
    this.redactor.add(secrets);
    const session = (this.session = new Session(endpoint, this.redactor));
    await session.open();
    let changedMeanwhile = false;
    session.once('stale', () => (changedMeanwhile = true));
    this.emit('listing', await session.list());

    session.on('closed', () => this.drop(session, new Error('it closed the connection')));
    session.on('stale', () => this.refreshSoon(session));
    this.later(changedMeanwhile ? REFRESH_SOON_MS : REFRESH_MS, () => this.refresh(session));
    return session;
  }

  private refreshSoon(session: Session): void {
    if (this.isRefreshDue || session !== this.session) return;
    this.isRefreshDue = true;
    this.later(REFRESH_SOON_MS, () => this.refresh(session));
  }

  private async refresh(session: Session): Promise<void> {
    this.isRefreshDue = false;
    this.later(REFRESH_MS, () => this.refresh(session));
    try {
      const listing = await session.list();
      if (session !== this.session) return;
      // Only now, so that a server which dies just after each start is restarted ever more slowly.
      this.failures = 0;
      this.emit('listing', listing);
    } catch (error) {
      // Closing would cut off calls in progress, so a server that is alive or merely busy keeps its session.
      const mayBeWorking = error instanceof Refusal || (session.pending > 0 && !isGone(error));
      if (!mayBeWorking) this.drop(session, error);
    }
  }

  private lose(error: unknown): void {
    const session = this.session;
    this.session = this.opening = undefined;
    this.isRefreshDue = false;
    void session?.close();
    if (this.stopped) return;
    this.emit('down', {
      reason: this.redactor.hide(reasonOf(error)),
      stderr: session?.lastOutput() ?? '',
    });
    this.later(Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS), () => this.open());
  }

  /** A failure of `step` has been reported by `lose`. */
  private later(delayMs: number, step: () => Promise<unknown>): void {
    clearTimeout(this.timer);
    if (!this.stopped) this.timer = setTimeout(() => void step().catch(() => {}), delayMs).unref();
  }
}
