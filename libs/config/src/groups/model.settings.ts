import { Address, Choice, Decimal, Integer, Pairs, Secret, Text } from '../setting.decorators';
import type { SettingsReader } from '../settings-reader';
import { parsePrice, type Price } from '../spend';

const PROVIDERS = ['openai', 'anthropic', 'perplexity'] as const;
const ROLES = ['preprocessor', 'summary', 'exo', 'sydney', 'agent'] as const;
const VENDOR_HOSTS = {
  openai: 'api.openai.com',
  anthropic: 'api.anthropic.com',
  perplexity: 'api.perplexity.ai',
};

type Provider = (typeof PROVIDERS)[number];
export type ModelRole = (typeof ROLES)[number];

export interface ModelChoice {
  provider: Provider;
  apiKey?: string;
  baseUrl?: string;
  model?: string;
  temperature?: number;
  timeoutSeconds?: number;
  maxTokens?: number;
  workspaceId?: string;
  names: { apiKey: string; baseUrl: string; model: string; temperature: string };
}

class CommonSettings {
  @Integer('MODEL_TIMEOUT_SECONDS', 1, 3600) timeoutSeconds?: number;
  @Integer('MODEL_MAX_TOKENS', 16, 1_000_000) maxTokens?: number;
  @Pairs('WORLD_PRICES', 'some-model=3/15,other-model=0.25/2', parsePrice) prices = new Map<string, Price>();
  @Text('ANTHROPIC_WORKSPACE_ID') workspaceId?: string;
}

class VendorSettings {
  @Secret('API_KEY') apiKey?: string;
  @Address('BASE_URL') baseUrl?: string;
  @Text('MODEL') model?: string;
}

class RoleSettings {
  @Choice('PROVIDER', PROVIDERS) provider?: Provider;
  @Secret('API_KEY') apiKey?: string;
  @Address('BASE_URL') baseUrl?: string;
  @Text('MODEL') model?: string;
  @Decimal('TEMPERATURE', 0, 2) temperature?: number;
}

const prefixOf = (name: string) => `${name.toUpperCase()}_`;

/** Which model serves each role: the role's own settings, completed by its vendor's. */
export class ModelSettings {
  private readonly common: CommonSettings;
  private readonly vendors: Record<Provider, VendorSettings>;
  private readonly roles: Record<ModelRole, RoleSettings>;

  constructor(reader: SettingsReader) {
    const readEach = <Name extends string, Group extends object>(
      names: readonly Name[],
      type: new () => Group,
    ) =>
      Object.fromEntries(names.map((name) => [name, reader.read(new type(), prefixOf(name))])) as Record<
        Name,
        Group
      >;
    this.common = reader.read(new CommonSettings());
    this.vendors = readEach(PROVIDERS, VendorSettings);
    this.roles = readEach(ROLES, RoleSettings);
  }

  /** By the model's name. */
  get prices(): ReadonlyMap<string, Price> {
    return this.common.prices;
  }

  /** A vendor's own settings, or nothing if it is not set up. */
  forVendor(provider: Provider): ModelChoice | undefined {
    return this.choose(provider, new RoleSettings(), provider);
  }

  /** Nothing if no model is set up for the role. */
  forRole(role: ModelRole): ModelChoice | undefined {
    const own = this.roles[role];
    const asksClaude = role === 'exo' && this.vendors.anthropic.apiKey && !own.baseUrl;
    return this.choose(own.provider ?? (asksClaude ? 'anthropic' : 'openai'), own, role);
  }

  private choose(provider: Provider, own: RoleSettings, owner: string): ModelChoice | undefined {
    const vendor = this.vendors[provider];
    // A vendor's key is never sent to a host that only the role names.
    const vendorHost = vendor.baseUrl ? new URL(vendor.baseUrl).host : VENDOR_HOSTS[provider];
    const sameHost = !own.baseUrl || new URL(own.baseUrl).host === vendorHost;
    const apiKey = own.apiKey ?? (sameHost ? vendor.apiKey : undefined);
    const baseUrl = own.baseUrl ?? vendor.baseUrl;
    const isLocalServer = baseUrl && (provider === 'openai' || own.baseUrl);
    if (!apiKey && !isLocalServer) return undefined;

    const nameOf = (suffix: string, isOwn: unknown) =>
      prefixOf(isOwn || !sameHost ? owner : provider) + suffix;
    return {
      provider,
      apiKey,
      baseUrl,
      model: own.model ?? vendor.model,
      temperature: own.temperature,
      timeoutSeconds: this.common.timeoutSeconds,
      maxTokens: this.common.maxTokens,
      workspaceId: provider === 'anthropic' && sameHost ? this.common.workspaceId : undefined,
      names: {
        apiKey: nameOf('API_KEY', own.apiKey),
        baseUrl: nameOf('BASE_URL', own.baseUrl),
        model: nameOf('MODEL', own.model),
        temperature: nameOf('TEMPERATURE', true),
      },
    };
  }
}
