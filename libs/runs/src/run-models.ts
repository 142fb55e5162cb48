import { Injectable } from '@nestjs/common';
import { Stopped } from '@world/agents';
import { Settings } from '@world/config';
import { type ChatModel, type Completer, createChatModel } from '@world/llm';
import { AGENT_MODEL_SETTINGS, Spending } from '@world/os';
import { LRUCache } from 'lru-cache';
import type { RunJournal } from './run-journal';

/** The `AGENT` model, under whichever name a run asks for. */
@Injectable()
export class RunModels {
  /** A model remembers what it has learnt about its host. */
  private readonly models = new LRUCache<string, ChatModel>({ max: 100 });

  constructor(
    private readonly settings: Settings,
    private readonly spending: Spending,
  ) {}

  /** Its calls count towards the run's usage, and its key's and agent's caps. */
  of(journal: RunJournal): Completer {
    const { run } = journal;
    const choice = this.settings.models.forRole('agent');
    if (!choice) {
      throw new Stopped('error', `No model is set up. The operator must set ${AGENT_MODEL_SETTINGS}.`);
    }
    const config = { ...choice, model: run.model ?? choice.model };
    const model = this.models.get(config.model ?? '') ?? createChatModel(config);
    this.models.set(config.model ?? '', model);
    return this.spending.meter(model, config, run, (usage) => journal.charge(usage));
  }
}
