import { isSecretName, Redactor } from '@world/common';
import { BrowserSettings } from './groups/browser.settings';
import { JobsSettings } from './groups/jobs.settings';
import { MemeSettings } from './groups/meme.settings';
import { ModelSettings } from './groups/model.settings';
import { OsSettings } from './groups/os.settings';
import { ServerSettings } from './groups/server.settings';
import { ShellSettings } from './groups/shell.settings';
import { StorageSettings } from './groups/storage.settings';
import { SydneySettings } from './groups/sydney.settings';
import { TwitterSettings } from './groups/twitter.settings';
import { WebSettings } from './groups/web.settings';
import { describeNearMisses } from './near-misses';
import { SettingsReader, type Variables } from './settings-reader';
import { StartupError } from './startup-error';
import { readTextFile } from './text-file';

/** The keys, tokens and secrets that a gateway gives out. Most are kept only as digests, so their form is all that is known. */
const OWN_SECRETS = /(?:wi|wi_admin|wi_operator|world_code)_[0-9a-f]{48}|whsec_[\w+/]{43}=/g;

/** Every setting, read and validated once, and grouped by concern. */
export class Settings {
  readonly server: ServerSettings;
  readonly storage: StorageSettings;
  readonly jobs: JobsSettings;
  readonly os: OsSettings;
  readonly models: ModelSettings;
  readonly web: WebSettings;
  readonly browser: BrowserSettings;
  readonly shell: ShellSettings;
  readonly twitter: TwitterSettings;
  readonly meme: MemeSettings;
  readonly sydney: SydneySettings;
  /** The name of every variable that is a setting. */
  readonly names: readonly string[];
  /** The keys, tokens and logins inside URLs that are set, by variable. */
  readonly secrets: ReadonlyMap<string, string>;
  /** Hides `secrets`, and the values of any other variables whose names say that they hold a secret. */
  readonly redactor: Redactor;
  readonly #variables: Variables;
  readonly #pluginSecrets = new Set<string>();

  /** Throws one `StartupError` that lists every bad setting, and shows no value. */
  constructor(variables: Variables, { forGateway = false } = {}) {
    const reader = new SettingsReader(variables);
    this.server = reader.read(new ServerSettings());
    this.storage = reader.read(new StorageSettings());
    this.jobs = reader.read(new JobsSettings());
    this.os = reader.read(new OsSettings());
    this.models = new ModelSettings(reader);
    this.web = reader.read(new WebSettings());
    this.browser = reader.read(new BrowserSettings());
    this.shell = reader.read(new ShellSettings());
    this.twitter = reader.read(new TwitterSettings());
    this.meme = reader.read(new MemeSettings());
    this.sydney = reader.read(new SydneySettings());
    this.names = reader.names;
    this.secrets = reader.secrets;
    this.redactor = new Redactor(this.secrets.values(), { pattern: OWN_SECRETS });
    this.#variables = variables;
    this.hideVariables([]);

    const problems = [...reader.problems, ...(forGateway ? this.missingKeys() : [])];
    if (problems.length > 0) {
      throw new StartupError(
        ['These settings need mending (see .env.example):', ...problems, ...this.nearMisses()].join('\n  - '),
      );
    }
  }

  /** Adds these to the secrets. A plugin may have set variables as it loaded, so the names are looked through again. */
  hideVariables(names: readonly string[]): void {
    for (const name of names) this.#pluginSecrets.add(name);
    const byName = Object.keys(this.#variables).filter(isSecretName);
    this.redactor.add([...names, ...byName].map((name) => this.#variables[name]));
  }

  /** Warnings about variables that are nearly settings. Ask once plugins have loaded, since theirs are left out. */
  nearMisses(): string[] {
    const used = new Set([...this.#pluginSecrets, ...wordsInFile(this.os.mcpConfig)]);
    return describeNearMisses(this.#variables, this.names, used);
  }

  /** Several gateways cannot each make up their own keys. */
  private missingKeys(): string[] {
    if (!this.jobs.redisUrl) return [];
    return ['WORLD_INTERFACE_KEY', 'WORLD_ADMIN_KEY']
      .filter((name) => !this.secrets.has(name))
      .map((name) => `${name} is required when REDIS_URL is set.`);
  }
}

function wordsInFile(path?: string): string[] {
  try {
    return (path && readTextFile(path).match(/\w+/g)) || [];
  } catch {
    // Whoever needs the file says that it cannot be read.
    return [];
  }
}
