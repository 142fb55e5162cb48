import { Budget, estimateTokens } from '../shared/limits';
import type { ChatLog, Route } from './chat-log';
import type { AgentConfig, AIbitatConfig, ChannelConfig, ProviderConfig } from './config';
import { APIError } from './errors';
import { Functions } from './functions';
import {
  choicePrompt,
  DEFAULT_AGENT_ROLE,
  DEFAULT_CHANNEL_ROLE,
  directPrompt,
  memberPrompt,
} from './prompts';
import { chooseProvider } from './providers/choose-provider';
import type { Completer, FunctionCall, FunctionDefinition, ProviderMessage } from './providers/provider';
import { readChoice } from './speaker-choice';

export interface Channel extends ChannelConfig {
  members: readonly string[];
}

/** A function call made on the way to a reply. */
export interface Exchange {
  call: FunctionCall;
  result: string;
}

const NO_MORE_CALLS = 'Error: this turn has reached its limit of function calls. Answer with what you have.';

/** The agents and channels of one AIbitat, and how each gets its words from a model. */
export class Participants {
  readonly agents = new Map<string, AgentConfig>();
  readonly channels = new Map<string, Channel>();
  readonly functions = new Functions();
  readonly budget: Budget;
  private readonly providers = new WeakMap<ProviderConfig, Completer>();

  constructor(
    private readonly config: AIbitatConfig,
    private readonly log: ChatLog,
  ) {
    this.budget = new Budget(config);
  }

  requireAgent(name: string): AgentConfig {
    const agent = this.agents.get(name);
    if (!agent) throw new Error(`There is no agent "${name}". Add it with .agent("${name}").`);
    return agent;
  }

  interrupts(name: string): boolean {
    return (
      !this.channels.has(name) && (this.agents.get(name)?.interrupt ?? this.config.interrupt) === 'ALWAYS'
    );
  }

  /** An agent's next message. The functions that it calls on the way are added to `exchanges`. */
  async reply(route: Route, exchanges: Exchange[]): Promise<string> {
    const { from, to } = route;
    const agent = this.requireAgent(from);
    const { role = DEFAULT_AGENT_ROLE, functions: allowed = [] } = agent;
    const { maxFunctionCalls = 10 } = this.config;
    const provider = this.providerOf(agent);
    const definitions = this.functions.define(allowed);
    const prompt = this.channels.has(to)
      ? memberPrompt(from, to, this.log.involving(to))
      : directPrompt(from, this.log.between(route));
    const countTokens = (tokens: number) => void (this.budget.tokens += tokens);

    for (;;) {
      const { text, calls } = await this.complete(provider, role, prompt, definitions, exchanges);
      if (calls.length === 0) return text;
      if (exchanges.length > maxFunctionCalls) {
        throw new APIError(`${from} went on calling functions past the limit of ${maxFunctionCalls} a turn.`);
      }
      for (const call of calls) {
        const run = (signal: AbortSignal) =>
          this.functions.call(call, allowed, { agent: from, signal, countTokens });
        const result = exchanges.length < maxFunctionCalls ? await this.budget.spendTime(run) : NO_MORE_CALLS;
        exchanges.push({ call, result });
      }
    }
  }

  /** The member of a channel who speaks next, if there is anyone but the last speaker. */
  async chooseSpeaker(name: string, channel: Channel): Promise<string | undefined> {
    const history = this.log.involving(name);
    const candidates = channel.members.filter((member) => member !== history.at(-1)?.from);
    if (candidates.length === 0) return undefined;

    const roles = candidates.map((name) => ({
      name,
      role: this.requireAgent(name).role ?? DEFAULT_AGENT_ROLE,
    }));
    const provider = this.providerOf(channel);
    const prompt = choicePrompt(roles, history);
    const { text } = await this.complete(provider, channel.role ?? DEFAULT_CHANNEL_ROLE, prompt);
    return readChoice(text, candidates, history);
  }

  /** Made on first use, so that an agent who never speaks needs no key. */
  private providerOf(own: ProviderConfig): Completer {
    const provider = this.providers.get(own) ?? chooseProvider(own, this.config);
    this.providers.set(own, provider);
    return provider;
  }

  private async complete(
    provider: Completer,
    role: string,
    prompt: ProviderMessage[],
    functions: FunctionDefinition[] = [],
    exchanges: Exchange[] = [],
  ): Promise<{ text: string; calls: FunctionCall[] }> {
    const messages: ProviderMessage[] = [
      { role: 'system', content: role },
      ...prompt,
      ...exchanges.map(({ call, result }) => ({
        role: 'function' as const,
        name: call.name,
        content: result,
      })),
    ];
    const calls = exchanges.map(({ call }) => call);
    const { result, tokens, functionCall, functionCalls } = await this.budget.spendTokens(async (signal) =>
      provider.complete(messages, functions, { signal, calls }),
    );
    const text = result ?? '';
    this.budget.tokens += tokens || estimateTokens(messages, text);
    return { text, calls: functionCalls ?? (functionCall ? [functionCall] : []) };
  }
}
