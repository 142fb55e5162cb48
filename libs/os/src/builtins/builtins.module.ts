import { Module } from '@nestjs/common';
import { Store } from '@world/store';
import { CatalogueService } from '../catalogue';
import { CommandService, Ledger, LifecycleModule, PIPE } from '../lifecycle';
import { AccountsService, PolicyModule } from '../policy';
import { Contents, WorkerModule } from '../worker';
import { CORRECTOR } from './corrector.environment';
import { createEnv } from './env.environment';
import { withHelp } from './help/help.commands';
import { createJobs } from './jobs.environment';

const HIDDEN: string[] = [CORRECTOR.environment, PIPE.environment];

/** Adds `help`, `env` and `jobs` to the catalogue, and keeps the corrector and the pipes out of agents' sight. */
@Module({ imports: [LifecycleModule, PolicyModule, WorkerModule] })
export class BuiltinsModule {
  constructor(
    catalogues: CatalogueService,
    store: Store,
    accounts: AccountsService,
    ledger: Ledger,
    commands: CommandService,
    contents: Contents,
  ) {
    const own = [createEnv(store.variables), createJobs(store, ledger, commands, contents)];
    catalogues.extend((listings, catalogue) => {
      const all = [...listings, ...own.map((spec) => ({ spec, local: spec.commands }))];
      const marked = all.map((each) => (HIDDEN.includes(each.spec.name) ? { ...each, hidden: true } : each));
      return withHelp(marked, catalogue, accounts);
    });
  }
}
