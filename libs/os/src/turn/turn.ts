import type { CommandCall } from '@world/interpreter';
import type { Agent, Message, Passage } from '@world/sdk';
import type { Account } from '../accounts/account';
import { type Invocation, newJobId } from '../execution/invocation';
import type { Attempt } from '../ledger/attempt';
import type { Catalogue, Entry } from '../registry/catalogue';
import { Screen } from '../screen/screen';
import { shorten } from '../support/text';
import type { WidgetsService } from '../widgets/widgets.service';
import type { TurnClient, TurnRequest } from './turn-request';

const KEPT_CHARACTERS = 2000;
const MOST_HINTS = 5;
/** Kept alive while its turn waits for others, such a history costs more to collect than a query of its own does. */
const LONG_HISTORY_CHARACTERS = 50_000;

interface Scene {
  request: TurnRequest;
  client: TurnClient;
  agent: Agent;
  catalogue: Catalogue;
  /** The messages before the command. */
  earlier: readonly Message[];
  installationId: string;
  /** When the request stops waiting for jobs. */
  waitUntil: number;
}

/** One request while it is being answered: who asks, what there is, and the screen so far. */
export class Turn {
  readonly screen: Screen;
  readonly account: Account;
  accepted = false;
  showsOpening = false;
  showsNotices = false;
  /** Looked up when the first command needs it. */
  attempt?: Attempt;

  constructor(
    readonly scene: Scene,
    private readonly widgets: WidgetsService,
  ) {
    const { request, client } = scene;
    this.account = request.account;
    this.screen = new Screen(!request.bare, client.stream && ((text) => client.stream!.onText(text)));
  }

  /** Begins the reply, if it has not begun. Until then the request can still be refused as a whole. */
  async accept(): Promise<void> {
    if (this.accepted) return;
    this.accepted = true;
    this.scene.client.stream?.onAccepted();
    if (!this.screen.framed) return;
    this.screen.frameLine(this.widgets.header());
    const { agent, client, earlier } = this.scene;
    this.show(await this.widgets.render(this.showsOpening ? 'first' : 'top', agent));
    if (!this.showsNotices || client.gone) return;
    const alone = earlier.reduce((sum, { content }) => sum + content.length, 0) > LONG_HISTORY_CHARACTERS;
    this.show([await this.widgets.takeNotices(agent, { alone })]);
  }

  /** Whether this agent's screens tell of jobs that have ended. */
  get tellsOfJobs(): boolean {
    return this.screen.framed && this.widgets.tellsOfJobs;
  }

  /** A block of text that stays when there is no frame. */
  say(text: string): void {
    this.screen.newBlock();
    this.screen.write({ text });
  }

  async finish(hints: readonly string[]): Promise<string> {
    if (!this.screen.framed) return this.screen.end();
    this.screen.newBlock();
    for (const hint of [...new Set(hints)].filter((line) => this.canRun(line)).slice(0, MOST_HINTS)) {
      this.screen.frameLine(`Next: ${hint}`);
    }
    this.show(await this.widgets.render('bottom', this.scene.agent));
    return this.screen.end();
  }

  /** Whether a line is a command that is set up, and that this key may send. */
  canRun(line: string): boolean {
    const entries = /[\r\n]/.test(line) ? [] : this.scene.catalogue.entriesIn(line);
    return entries.length > 0 && entries.every((entry) => !entry.spec.needs && this.account.allows(entry));
  }

  invoke(
    entry: Entry,
    call: Omit<CommandCall, 'environment' | 'action'>,
    typed: string,
    line: string,
  ): Invocation {
    const { agent, installationId, waitUntil } = this.scene;
    const { name: action, effect, verifyWith } = entry.spec;
    return {
      id: newJobId(),
      line: effect === 'read' ? shorten(line, KEPT_CHARACTERS) : line,
      agent,
      environment: entry.environment,
      action,
      input: call,
      typed: shorten(typed, KEPT_CHARACTERS),
      effect,
      verifyWith,
      claimed: false,
      accountId: this.account.id,
      installationId,
      createdAt: Date.now(),
      waitUntil,
    };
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
