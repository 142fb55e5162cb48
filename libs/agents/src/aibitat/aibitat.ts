import { EventEmitter } from 'node:events';
import { Stopped } from '../shared/limits';
import { type Chat, ChatLog, endsWith, replyTo, type Route } from './chat-log';
import type { AgentConfig, AIbitatConfig, ChannelConfig } from './config';
import { APIError } from './errors';
import type { FunctionConfig } from './functions';
import { type Channel, type Exchange, Participants } from './participants';

export interface AIbitatPlugin {
  name: string;
  setup(aibitat: AIbitat): unknown;
}

interface Events {
  start: [chat: Chat, aibitat: AIbitat];
  message: [chat: Chat, aibitat: AIbitat];
  interrupt: [route: Route, aibitat: AIbitat];
  // An event named `error` would throw when nobody listens.
  failure: [error: APIError, chat: Chat];
  terminate: [name: string, aibitat: AIbitat];
}

type Listener<Event extends keyof Events> = (...args: Events[Event]) => unknown;

/** A conversation among agents, in pairs or in channels. */
export class AIbitat {
  /** Set when a limit or the signal ended the chat. */
  stopped?: Stopped;

  private readonly events = new EventEmitter<Events>().setMaxListeners(0);
  private readonly log = new ChatLog();
  private readonly participants: Participants;
  /** The function calls that a failed reply had already made, which `retry()` must not make again. */
  private readonly unfinished = new WeakMap<Chat, Exchange[]>();

  constructor(private readonly config: AIbitatConfig = {}) {
    this.participants = new Participants(config, this.log);
    for (const chat of config.chats ?? []) this.log.add(chat, chat.content ?? '', chat.state);
  }

  get chats(): Chat[] {
    return this.log.entries;
  }

  /** The model tokens spent so far. */
  get tokens(): number {
    return this.participants.budget.tokens;
  }

  agent(name: string, config: AgentConfig = {}): this {
    this.participants.agents.set(name, config);
    return this;
  }

  channel(name: string, members: readonly string[], config: ChannelConfig = {}): this {
    this.participants.channels.set(name, { ...config, members });
    return this;
  }

  function(config: FunctionConfig): this {
    this.participants.functions.add(config);
    return this;
  }

  use(plugin: AIbitatPlugin): this {
    plugin.setup(this);
    return this;
  }

  onStart(listener?: Listener<'start'>): this {
    return this.on('start', listener);
  }

  onMessage(listener?: Listener<'message'>): this {
    return this.on('message', listener);
  }

  /** The listener gets the route of the message that is awaited. */
  onInterrupt(listener?: Listener<'interrupt'>): this {
    return this.on('interrupt', listener);
  }

  onError(listener?: Listener<'failure'>): this {
    return this.on('failure', listener);
  }

  /** The listener gets the agent or channel whose turn it would have been. */
  onTerminate(listener?: Listener<'terminate'>): this {
    return this.on('terminate', listener);
  }

  /** Sends the opening message, and resolves when the chat ends, is interrupted or meets an `APIError`. */
  async start(message: Route & { content: string }): Promise<this> {
    const speakers = this.participants.channels.get(message.to)?.members ?? [message.to];
    for (const name of speakers) this.participants.requireAgent(name);
    this.events.emit('start', this.say(message, message.content ?? ''), this);
    return this.run(replyTo(message));
  }

  /** Goes on after an interrupt, with `feedback` as the awaited message, or else with its model's answer. */
  async continue(feedback?: string | null): Promise<this> {
    const route = this.log.takeBack('interrupt');
    if (!route) throw new Error('There is no interrupted chat to continue.');
    if (!feedback) return this.run(route);
    return this.run(this.endsAt(this.say(route, feedback)) ? this.terminate(route.to) : replyTo(route));
  }

  /** Goes on after an `APIError`, by asking the same model again. */
  async retry(): Promise<this> {
    const failed = this.log.takeBack('error');
    if (!failed) throw new Error('There is no failed chat to retry.');
    return this.run(failed, this.unfinished.get(failed));
  }

  /** Takes turns for as long as each one names the next. */
  private async run(route: Route | void, exchanges: Exchange[] = []): Promise<this> {
    while (route) {
      route = await this.takeTurn(route, exchanges);
      exchanges = [];
    }
    return this;
  }

  private async takeTurn(route: Route, exchanges: Exchange[]): Promise<Route | void> {
    const channel = this.participants.channels.get(route.from);
    try {
      return await (channel ? this.selectSpeaker(route.from, channel) : this.speak(route, exchanges));
    } catch (error) {
      if (error instanceof Stopped) {
        this.stopped = error;
        return this.terminate(route.from);
      }
      if (!(error instanceof APIError)) throw error;
      const chat = this.log.add(route, error.message, 'error');
      this.unfinished.set(chat, exchanges);
      this.events.emit('failure', error, chat);
    }
  }

  private async speak(route: Route, exchanges: Exchange[]): Promise<Route | void> {
    const chat = this.say(route, await this.participants.reply(route, exchanges));
    if (this.endsAt(chat)) return this.terminate(route.to);
    const pauses = endsWith('INTERRUPT', chat.content) || this.participants.interrupts(route.to);
    return pauses ? this.interrupt(replyTo(route)) : replyTo(route);
  }

  private async selectSpeaker(name: string, channel: Channel): Promise<Route | void> {
    const speaker = this.isFull(name, channel)
      ? undefined
      : await this.participants.chooseSpeaker(name, channel);
    if (speaker === undefined) return this.terminate(name);
    const route = { from: speaker, to: name };
    return this.participants.interrupts(speaker) ? this.interrupt(route) : route;
  }

  private endsAt(chat: Chat): boolean {
    if (endsWith('TERMINATE', chat.content)) return true;
    const channel = this.participants.channels.get(chat.to);
    if (channel) return this.isFull(chat.to, channel);
    return (
      !this.participants.channels.has(chat.from) &&
      this.log.between(chat).length >= (this.config.maxRounds ?? 100)
    );
  }

  private isFull(name: string, { members, maxRounds = 10 }: Channel): boolean {
    return this.log.involving(name).filter(({ from }) => members.includes(from)).length >= maxRounds;
  }

  private say(route: Route, content: string): Chat {
    const chat = this.log.add(route, content, 'success');
    this.events.emit('message', chat, this);
    return chat;
  }

  private interrupt(route: Route): void {
    this.log.add(route, '', 'interrupt');
    this.events.emit('interrupt', route, this);
  }

  private terminate(name: string): void {
    this.events.emit('terminate', name, this);
  }

  private on<Event extends keyof Events>(event: Event, listener?: Listener<Event>): this {
    if (listener) this.events.on(event, listener as never);
    return this;
  }
}
