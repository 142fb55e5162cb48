import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '@world/config';
import type { Environment } from '@world/sdk';
import { Store } from '@world/store';
import { AccountsService } from './accounts/accounts.service';
import { createCorrector } from './commands/corrector.environment';
import { CommandRunner } from './execution/command-runner';
import { Ledger } from './ledger/ledger';
import { loadPlugins } from './plugins';
import { Registry } from './registry/registry';

export type EnvironmentFactory = (settings: Settings, store: Store) => Environment[];

/** What gateways and workers both stand on. */
@Module({})
export class CoreModule implements OnApplicationShutdown {
  constructor(private readonly store: Store) {}

  static forRoot(settings: Settings, builtIn: EnvironmentFactory): DynamicModule {
    const createRegistry = async (store: Store) => {
      const environments = [...builtIn(settings, store), createCorrector(settings)];
      return new Registry([
        {
          source: settings.os.mcpConfig
            ? 'the built-in environments and WORLD_MCP_CONFIG'
            : 'the built-in environments',
          environments,
          widgets: [],
        },
        ...(await loadPlugins(settings)),
      ]);
    };
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Store, useFactory: () => Store.open(settings.storage) },
      { provide: Registry, useFactory: createRegistry, inject: [Store] },
      AccountsService,
      Ledger,
      CommandRunner,
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }

  onApplicationShutdown(): Promise<void> {
    return this.store.close();
  }
}
