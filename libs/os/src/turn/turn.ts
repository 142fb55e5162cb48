import type { Agent, Passage } from '@world/sdk';
import type { Catalogue } from '../catalogue';
import type { Account } from '../policy';
import { Screen } from '../screen';
import type { IdempotencyRecord } from './idempotency.service';
import type { TurnClient, TurnRequest } from './turn-request';
import type { WidgetsService } from './widgets.service';

const MOST_HINTS = 5;

/** One request while it is being answered: who asks, what there is, and the screen so far. */
export class Turn {
  readonly screen: Screen;
  readonly account: Account;
  accepted = false;
  showsOpening = false;
  showsNotices = false;
  /** Made once the request turns out to hold a command that must not be repeated. */
  idempotency?: IdempotencyRecord;

  constructor(
    readonly request: TurnRequest,
    readonly client: TurnClient,
    readonly agent: Agent,
    readonly catalogue: Catalogue,
    /** When the request stops waiting for jobs. */
    readonly waitUntil: number,
    private readonly widgets: WidgetsService,
  ) {
    this.account = request.account;
    this.screen = new Screen(!request.bare, client.stream?.onText);
  }

  /** Whether this agent's screens tell of jobs that have ended. */
  get tellsOfJobs(): boolean {
    return this.screen.framed && this.widgets.tellsOfJobs;
  }

  /** Begins the reply, if it has not begun. Until then the request can still be refused as a whole. */
  async accept(): Promise<void> {
    if (this.accepted) return;
    this.accepted = true;
    this.client.stream?.onAccepted();
    if (!this.screen.framed) return;
    this.screen.frameLine(this.widgets.header());
    this.show(await this.widgets.render(this.showsOpening ? 'first' : 'top', this.agent));
    if (this.showsNotices && !this.client.gone) this.show([await this.widgets.takeNotices(this.agent)]);
  }

  async finish(hints: readonly string[]): Promise<string> {
    if (!this.screen.framed) return this.screen.end();
    this.screen.newBlock();
    for (const hint of [...new Set(hints)].filter((line) => this.canRun(line)).slice(0, MOST_HINTS)) {
      this.screen.frameLine(`Next: ${hint}`);
    }
    this.show(await this.widgets.render('bottom', this.agent));
    return this.screen.end();
  }

  /** Whether a line is a command that is set up, and that this key may send. */
  private canRun(line: string): boolean {
    const entries = /[\r\n]/.test(line) ? [] : this.catalogue.entriesIn(line);
    return entries.length > 0 && entries.every((entry) => !entry.spec.needs && this.account.allows(entry));
  }

  private show(widgets: readonly Passage[][]): void {
    for (const passages of widgets) {
      if (passages.length === 0) continue;
      this.screen.newBlock();
      for (const passage of passages) this.screen.write(passage);
      this.screen.newBlock();
    }
  }
}
