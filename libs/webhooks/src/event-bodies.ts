import { Injectable } from '@nestjs/common';
import { HIDDEN, shorten } from '@world/common';
import { Settings } from '@world/config';
import type { Invocation } from '@world/jobs';
import { Ledger } from '@world/os';
import { type DeliveryRow, type ExhaustedCap, gatewayUrl, Store } from '@world/store';
import {
  approvalNotice,
  exhaustedNotice,
  type Known,
  type Notice,
  questionNotice,
  type Source,
  stoppedNotice,
  TEST_NOTICE,
  unknownNotice,
} from './notices';

const LONGEST_FIELD = 4000;

type Event = Notice & { data: object };

const eventOf = <Data extends object>(data: Data, notice: (data: Data) => Notice): Event => ({
  ...notice(data),
  data,
});

/** Writes what a webhook is sent, from the cause as it is at the first attempt. */
@Injectable()
export class EventBodies {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  async of(delivery: DeliveryRow): Promise<string> {
    const { says, path, data } = await this.describe(delivery);
    const gateway = new URL(await gatewayUrl(this.settings, this.store.images));
    // Without any login that the address holds.
    const url = `${gateway.origin}${gateway.pathname.replace(/\/$/, '')}/console/${path}`;
    return JSON.stringify({
      type: delivery.type,
      timestamp: new Date(delivery.created_at).toISOString(),
      text: `${says}\n${url}`,
      data: { ...data, url },
    });
  }

  private async describe({ type, cause, agent_id }: DeliveryRow): Promise<Event> {
    if (type === 'webhook.test') return { ...TEST_NOTICE, data: { id: cause } };
    if (type === 'spend.exhausted') return this.describeCap(JSON.parse(cause) as ExhaustedCap, agent_id!);
    if (type === 'run.stopped') return this.describeRun(cause, agent_id!);

    const { invocation, outcome } = (await this.ledger.find(cause)) ?? {};
    const source = await this.sourceOf(cause, agent_id!, invocation?.agent);
    const command = this.shown(invocation?.line);
    switch (type) {
      case 'approval.waiting':
        return eventOf({ ...source, command }, approvalNotice);
      case 'question.asked':
        return eventOf({ ...source, text: this.shown(invocation && questionOf(invocation)) }, questionNotice);
      case 'outcome.unknown': {
        const reason = this.shown(outcome?.status === 'unknown' ? outcome.reason : undefined);
        return eventOf({ ...source, command, reason }, unknownNotice);
      }
    }
  }

  private async describeRun(id: string, agentId: string): Promise<Event> {
    const [run] = await this.store.runs.find([id]);
    const { agent } = JSON.parse(run?.brief ?? '{}') as Partial<Pick<Invocation, 'agent'>>;
    const { reason = null, detail } = JSON.parse(run?.ending ?? '{}') as { reason?: string; detail?: string };
    const source = await this.sourceOf(id, agentId, agent);
    return eventOf(
      { ...source, origin: run?.origin ?? null, reason, detail: this.shown(detail) },
      stoppedNotice,
    );
  }

  /**
   * The job or run that caused an event names its agent even after the key is revoked. If that is gone, the agent is
   * looked up.
   */
  private async sourceOf(id: string, agentId: string, named?: Invocation['agent']): Promise<Source> {
    const agent = named ?? (await this.store.agents.find(agentId));
    return { id, key: agent?.account ?? null, agent: this.shown(agent?.name), agent_id: agentId };
  }

  /** Secrets are hidden first, since one that was cut would not be recognised. */
  private shown(text: string | undefined): Known {
    if (text === undefined) return null;
    return shorten(this.settings.redactor.hide(text), LONGEST_FIELD);
  }

  private describeCap({ endsAt, ...cap }: ExhaustedCap, agentId: string): Event {
    const fields = { ...cap, agent: this.shown(cap.agent)! };
    const id = cap.scope === 'key' ? cap.key : agentId;
    const data = { id, ...fields, agent_id: agentId, ends_at: new Date(endsAt).toISOString() };
    return { ...exhaustedNotice({ ...fields, endsAt }, agentId), data };
  }
}

/**
 * The question's text, or its whole line if the gateway hid a secret there, which a worker may not know. A long line
 * is stored without its input, so it is used too.
 */
function questionOf({ input, line }: Invocation): string {
  return input.text && !line.includes(HIDDEN) ? input.text : line;
}
