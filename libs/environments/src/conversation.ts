import { VendorError } from '@world/http';
import {
  type ChatMessage,
  type ChatModel,
  createChatModel,
  metered,
  type Metering,
  type ModelConfig,
  modelNameOf,
} from '@world/llm';
import { type Check, type Command, CommandError, type OsContext, outside } from '@world/sdk';

const CUT_OFF = 'The answer was cut off at its token limit.';

interface Partner {
  /** The command, such as `sydney dm`. Its first word marks the answers on the screen. */
  command: string;
  config?: ModelConfig;
  /** The settings to name while there is no `config`. */
  needs: string;
  /** May throw a `CommandError`. */
  systemPrompt: () => string;
  maxTokens: number;
}

/** What the commands that talk with a model share: the answer streams, and earlier exchanges are remembered. */
export class Conversation {
  private readonly model?: ChatModel;
  private readonly source: string;

  constructor(private readonly partner: Partner) {
    this.model = partner.config && createChatModel(partner.config);
    this.source = partner.command.split(' ')[0]!;
  }

  /** Completes a declaration into the command that holds this conversation. */
  command(declaration: Omit<Command, 'effect' | 'run'>): Command {
    return {
      ...declaration,
      effect: 'read',
      asksModel: true,
      paid: true,
      history: 'exchanges',
      timeoutSeconds: 300,
      needs: this.model ? undefined : this.partner.needs,
      run: ({ text }, context: OsContext & Metering) => this.answer(text, context),
    };
  }

  async check(signal: AbortSignal): Promise<Check[]> {
    const { command: subject, config, needs, systemPrompt } = this.partner;
    if (!config || !this.model) return [{ subject, state: 'off', detail: `Set ${needs}.` }];
    try {
      systemPrompt();
      await this.model.probe(signal);
      return [{ subject, state: 'ok', detail: `The host answers. The model is ${modelNameOf(config)}.` }];
    } catch (error) {
      if (!(error instanceof VendorError || error instanceof CommandError)) throw error;
      return [{ subject, state: 'failing', detail: error.message }];
    }
  }

  private async answer(
    text: string,
    { history, signal, live, write, meter, piped }: OsContext & Metering,
  ): Promise<string> {
    const { config, needs } = this.partner;
    if (!config || !this.model) throw new CommandError(`This needs ${needs}.`);
    const earlier = history.map(({ role, content }): ChatMessage => ({
      role: role === 'assistant' ? role : 'user',
      content,
    }));
    const reply = await metered(this.model, config, meter).complete({
      messages: [
        { role: 'system', content: this.partner.systemPrompt() },
        ...earlier,
        { role: 'user', content: text },
      ],
      maxTokens: this.partner.maxTokens,
      signal,
      buffered: !live,
      onText: (piece) => write(outside(this.source, piece)),
    });
    if (reply.truncated && piped) throw new CommandError(`${CUT_OFF} Ask for less at a time.`);
    return reply.truncated ? CUT_OFF : '';
  }
}
