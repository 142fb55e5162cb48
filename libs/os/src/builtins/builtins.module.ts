import { Module } from '@nestjs/common';
import { Store } from '@world/store';
import { CatalogueService } from '../catalogue';
import { CommandService, Ledger, LifecycleModule } from '../lifecycle';
import { AccountsService, PolicyModule } from '../policy';
import { CORRECTOR } from './corrector.environment';
import { createEnv } from './env.environment';
import { withHelp } from './help/help.commands';
import { createJobs } from './jobs.environment';

/** Adds `help`, `env` and `jobs` to the catalogue, and keeps the corrector out of agents' sight. */
@Module({ imports: [LifecycleModule, PolicyModule] })
export class BuiltinsModule {
  constructor(
    catalogues: CatalogueService,
    store: Store,
    accounts: AccountsService,
    ledger: Ledger,
    commands: CommandService,
  ) {
    const own = [createEnv(store.variables), createJobs(store, ledger, commands)];
    catalogues.extend((listings, catalogue) => {
      const all = [...listings, ...own.map((spec) => ({ spec, local: spec.commands }))];
      const marked = all.map((each) => ({ ...each, hidden: each.spec.name === CORRECTOR.environment }));
      return withHelp(marked, catalogue, accounts);
    });
  }
}
