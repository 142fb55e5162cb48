import { Injectable, Logger } from '@nestjs/common';
import { formatTime, messageOf, withDeadline } from '@world/common';
import { Settings, StartupError } from '@world/config';
import type { Agent, Passage, Widget } from '@world/sdk';
import { Store } from '@world/store';
import { Notifications, variablesWidget, welcomeWidget } from '../builtins';
import { Registry } from '../catalogue';
import { InboxNotices } from '../inbox';
import { HEADER, passagesOf, slicePassages } from '../screen';

const PATIENCE_MS = 300;
const MOST_CHARACTERS = 1500;
const WARN_EVERY_MS = 60_000;

/** The header and the widgets that the operator has chosen. */
@Injectable()
export class WidgetsService {
  private readonly logger = new Logger('Widgets');
  private readonly chosen: Record<'first' | 'top' | 'bottom', Widget[]>;
  private readonly notifications?: Notifications;
  private readonly showsTime: boolean;
  private readonly warnedAt = new Map<string, number>();
  private clock = { minute: 0, header: HEADER };

  constructor(
    private readonly settings: Settings,
    store: Store,
    registry: Registry,
    private readonly inbox: InboxNotices,
  ) {
    const all = [welcomeWidget(settings.os.messageOfTheDay), ...registry.widgets, variablesWidget(store)];
    const known = ['time', ...all.map(({ name }) => name), 'notifications'];
    const names = settings.os.widgets?.filter((name) => name !== 'none') ?? known;
    if (names.some((name) => !known.includes(name))) {
      throw new StartupError(`WORLD_WIDGETS must be none, or a comma list of: ${known.join(', ')}.`);
    }

    const at = (position: Widget['position']) =>
      all.filter((widget) => widget.position === position && names.includes(widget.name));
    this.chosen = { first: [...at('opening'), ...at('top')], top: at('top'), bottom: at('bottom') };
    this.showsTime = names.includes('time');
    if (names.includes('notifications')) this.notifications = new Notifications(store.notices);
  }

  get tellsOfJobs(): boolean {
    return this.notifications !== undefined;
  }

  header(): string {
    const minute = Math.floor(Date.now() / 60_000);
    if (this.showsTime && minute !== this.clock.minute) {
      this.clock = { minute, header: `${HEADER} | ${formatTime(Date.now())}` };
    }
    return this.clock.header;
  }

  /** `first` is the top of a conversation's first screen. */
  render(place: 'first' | 'top' | 'bottom', agent: Agent): Passage[][] | Promise<Passage[][]> {
    const widgets = this.chosen[place];
    return widgets.length === 0 ? [] : Promise.all(widgets.map((widget) => this.renderOne(widget, agent)));
  }

  async takeNotices(agent: Agent): Promise<Passage[]> {
    const notices = await this.notifications
      ?.takeWithMessages(agent.id, () => this.inbox.take(agent))
      .catch((error: unknown) => this.warn('notifications', error));
    return notices ?? [];
  }

  private async renderOne(widget: Widget, agent: Agent): Promise<Passage[]> {
    try {
      const late = () => new Error(`it took over ${PATIENCE_MS} ms`);
      const output = await withDeadline({ timeoutMs: PATIENCE_MS, late }, () => widget.render({ agent }));
      const hidden = passagesOf(output || []).map((passage) => ({
        ...passage,
        text: this.settings.redactor.hide(passage.text),
      }));
      return slicePassages(hidden, 0, MOST_CHARACTERS);
    } catch (error) {
      this.warn(widget.name, error);
      return [];
    }
  }

  private warn(name: string, error: unknown): void {
    if (Date.now() - (this.warnedAt.get(name) ?? 0) < WARN_EVERY_MS) return;
    this.warnedAt.set(name, Date.now());
    this.logger.warn(`The widget "${name}" was left out: ${messageOf(error)}`);
  }
}
