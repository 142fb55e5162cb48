import { Module } from '@nestjs/common';
import type { EnvironmentSpec } from '@world/sdk';
import { Store } from '@world/store';
import { CatalogueService, queueOf } from '../catalogue';
import { InboxEnvironment, InboxModule } from '../inbox';
import { CommandService, Ledger, LifecycleModule } from '../lifecycle';
import { AccountsService, PolicyModule } from '../policy';
import { Contents, WorkerModule } from '../worker';
import { AGENT_QUEUE } from './agent.environment';
import { CORRECTOR } from './corrector.environment';
import { createEnv } from './env.environment';
import { withHelp } from './help/help.commands';
import { createJobs } from './jobs.environment';

/** The environments that agents never see. They are listed by queue, since a plugin may have the same name as one. */
const HIDDEN: string[] = [CORRECTOR.environment, AGENT_QUEUE];

/** An environment that is named after its queue, such as `shell.pipes`, is hidden too. */
const isHidden = (spec: EnvironmentSpec) => HIDDEN.includes(queueOf(spec)) || spec.name.includes('.');

/** Adds `help`, `env`, `jobs` and `inbox` to the catalogue, and keeps what only the OS itself starts out of agents' sight. */
@Module({ imports: [InboxModule, LifecycleModule, PolicyModule, WorkerModule] })
export class BuiltinsModule {
  constructor(
    catalogues: CatalogueService,
    store: Store,
    accounts: AccountsService,
    ledger: Ledger,
    commands: CommandService,
    contents: Contents,
    inbox: InboxEnvironment,
  ) {
    const own = [createEnv(store.variables), createJobs(store, ledger, commands, contents)];
    catalogues.extend((listings, catalogue) => {
      const all = [
        ...listings,
        ...own.map((spec) => ({ spec, local: spec.commands })),
        ...inbox.listingsBeside(listings),
      ];
      const marked = all.map((each) => (isHidden(each.spec) ? { ...each, hidden: true } : each));
      return withHelp(marked, catalogue, accounts);
    });
  }
}
