import { Module } from '@nestjs/common';
import { Store } from '@world/store';
import { CatalogueService, type Listing } from '../catalogue';
import { LifecycleModule } from '../lifecycle';
import { PolicyModule } from '../policy';
import { CORRECTOR } from './corrector.environment';
import { createEnv } from './env.environment';
import { HelpCommands } from './help/help.commands';
import { JobsEnvironment } from './jobs.environment';

/** Adds `help`, `env` and `jobs` to the catalogue, and keeps the corrector out of agents' sight. */
@Module({ imports: [LifecycleModule, PolicyModule], providers: [HelpCommands, JobsEnvironment] })
export class BuiltinsModule {
  constructor(catalogues: CatalogueService, store: Store, help: HelpCommands, jobs: JobsEnvironment) {
    const own = [createEnv(store.variables), jobs.environment].map((spec): Listing => ({
      spec,
      local: spec.commands,
    }));
    catalogues.extend((listings, catalogue) => {
      const marked = listings.map((listing) => ({
        ...listing,
        hidden: listing.spec.name === CORRECTOR.environment,
      }));
      return help.addTo([...marked, ...own], catalogue);
    });
  }
}
