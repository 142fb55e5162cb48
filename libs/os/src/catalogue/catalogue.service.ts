import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Refreshed } from '@world/common';
import { Settings } from '@world/config';
import type { Environment, EnvironmentSpec } from '@world/sdk';
import { Store } from '@world/store';
import { Catalogue, type Listing } from './catalogue';
import { publicationOf, queueOf } from './publication';
import { Registry } from './registry';

/** How long an environment that only workers have stays listed after the last of them has gone. */
const FORGET_AFTER_MS = 60_000;

/** Adds to the listings. `catalogue` gives the catalogue that is built from the result, once it exists. */
export type Extension = (listings: Listing[], catalogue: () => Catalogue) => Listing[];

interface Version {
  catalogue: Catalogue;
  digest: string;
}

/** Keeps the catalogue current: this process's own environments, overlaid with what workers have published. */
@Injectable()
export class CatalogueService implements OnApplicationBootstrap {
  private readonly local: Map<string, Environment>;
  private readonly version: Refreshed<Version>;
  private extension: Extension = (listings) => listings;

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly registry: Registry,
  ) {
    this.local = new Map(registry.environments.map((environment) => [queueOf(environment), environment]));
    const load = (previous: Version) =>
      settings.jobs.redisUrl ? this.fromWorkers(previous) : this.fromHere(previous);
    this.version = new Refreshed(
      { catalogue: this.build([]), digest: '' },
      { load, maxAgeMs: 250, patienceMs: 200 },
    );
  }

  /** Adds the OS's own commands. They cannot be injected here, because their services depend on the catalogue. */
  extend(extension: Extension): void {
    this.extension = extension;
    this.version.latest = { catalogue: this.build([]), digest: '' };
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.version.reload();
  }

  async current(): Promise<Catalogue> {
    return (await this.version.get()).catalogue;
  }

  private fromHere(previous: Version): Promise<Version> {
    const digest = this.registry.environments.map((environment) => publicationOf(environment).digest).join();
    return Promise.resolve(digest === previous.digest ? previous : { catalogue: this.build([]), digest });
  }

  private async fromWorkers(previous: Version): Promise<Version> {
    const counts = ({ name, seen_at }: { name: string; seen_at: number }) => {
      if (name === 'shell' && this.settings.shell.sandbox === 'off') return false;
      return this.local.has(name) || seen_at > Date.now() - FORGET_AFTER_MS;
    };
    const digest = (await this.store.environments.digests())
      .filter(counts)
      .map((row) => row.digest)
      .join();
    if (digest === previous.digest) return previous;
    const rows = (await this.store.environments.all()).filter(counts);
    return { catalogue: this.build(rows.map(({ spec }) => JSON.parse(spec) as EnvironmentSpec)), digest };
  }

  private build(published: readonly EnvironmentSpec[]): Catalogue {
    const here = [...this.local.values()].map(
      (environment) => JSON.parse(publicationOf(environment).spec) as EnvironmentSpec,
    );
    const specs = new Map([...here, ...published].map((spec) => [queueOf(spec), spec]));
    const aliases = new Set([...specs.values()].flatMap((spec) => spec.aliases ?? []));
    const listings = [...specs].map(([queue, spec]): Listing => {
      const local = this.local.get(queue)?.commands ?? [];
      // A name that a plugin or an MCP server has stays theirs. The OS still finds its own environment by the queue.
      const stepsAside = spec.queue !== undefined && (specs.has(spec.name) || aliases.has(spec.name));
      return stepsAside ? { spec: { ...spec, name: queue }, local, hidden: true } : { spec, local };
    });
    const catalogue: Catalogue = new Catalogue(this.extension(listings, () => catalogue));
    return catalogue;
  }
}
