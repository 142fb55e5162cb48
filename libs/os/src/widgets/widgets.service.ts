import { Injectable, Logger } from '@nestjs/common';
import { Settings, StartupError } from '@world/config';
import { TIMED_OUT, within } from '@world/jobs';
import type { Agent, Passage, Widget } from '@world/sdk';
import { Store } from '@world/store';
import { Registry } from '../registry/registry';
import { HEADER } from '../screen/defuse';
import { formatTime, passagesOf, slicePassages } from '../support/text';
import { notificationsWidget, variablesWidget, welcomeWidget } from './own-widgets';

const PATIENCE_MS = 300;
const MOST_CHARACTERS = 1500;
const WARN_EVERY_MS = 60_000;

/** The header and the widgets that the operator has chosen. */
@Injectable()
export class WidgetsService {
  private readonly logger = new Logger('Widgets');
  private readonly chosen: Record<'first' | 'top' | 'bottom', Widget[]>;
  private readonly notifications: Widget;
  private readonly showsTime: boolean;
  private readonly warnedAt = new Map<string, number>();
  private clock = { minute: 0, header: HEADER };

  constructor(settings: Settings, store: Store, registry: Registry) {
    this.notifications = notificationsWidget(store);
    const all = [
      welcomeWidget(settings.os.messageOfTheDay),
      ...registry.widgets,
      variablesWidget(store),
      this.notifications,
    ];
    const known = ['time', ...all.map(({ name }) => name)];
    const names = settings.os.widgets?.filter((name) => name !== 'none') ?? known;
    const unknown = names.filter((name) => !known.includes(name));
    if (unknown.length > 0)
      throw new StartupError(`WORLD_WIDGETS must be none, or a comma list of: ${known.join(', ')}.`);

    const at = (position: Widget['position']) =>
      all.filter((widget) => widget.position === position && names.includes(widget.name));
    this.chosen = { first: [...at('opening'), ...at('top')], top: at('top'), bottom: at('bottom') };
    this.showsTime = names.includes('time');
  }

  get tellsOfJobs(): boolean {
    return this.chosen.top.includes(this.notifications);
  }

  header(): string {
    const minute = Math.floor(Date.now() / 60_000);
    if (this.showsTime && minute !== this.clock.minute)
      this.clock = { minute, header: `${HEADER} | ${formatTime(Date.now())}` };
    return this.clock.header;
  }

  /** `first` is the top of a conversation's first screen. Widgets with nothing to show are left out. */
  async render(
    place: 'first' | 'top' | 'bottom',
    agent: Agent,
    { notices = false } = {},
  ): Promise<Passage[][]> {
    const widgets = this.chosen[place].filter((widget) => notices || widget !== this.notifications);
    if (widgets.length === 0) return [];
    const rendered = await Promise.all(widgets.map((widget) => this.renderOne(widget, agent)));
    return rendered.filter((passages) => passages.length > 0);
  }

  private async renderOne(widget: Widget, agent: Agent): Promise<Passage[]> {
    try {
      // A notice that was taken and then left out would never be told.
      const patienceMs = widget === this.notifications ? PATIENCE_MS * 5 : PATIENCE_MS;
      const output = await within(patienceMs, Promise.resolve(widget.render({ agent })));
      if (output === TIMED_OUT) throw new Error(`it took over ${patienceMs} ms`);
      return output ? slicePassages(passagesOf(output), 0, MOST_CHARACTERS) : [];
    } catch (error) {
      this.warn(widget.name, error);
      return [];
    }
  }

  private warn(name: string, error: unknown): void {
    if (Date.now() - (this.warnedAt.get(name) ?? 0) < WARN_EVERY_MS) return;
    this.warnedAt.set(name, Date.now());
    this.logger.warn(
      `The widget "${name}" was left out: ${error instanceof Error ? error.message : String(error)}`,
    );
  }
}
