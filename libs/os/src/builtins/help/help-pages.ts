import { oneLine } from '@world/common';
import { usageOf } from '@world/interpreter';
import type { EnvironmentSpec, Result } from '@world/sdk';
import type { Catalogue, Entry } from '../../catalogue';
import type { Account } from '../../policy';
import { rank } from './rank';

/** Keeps the overview under 250 tokens however many environments there are. */
const OVERVIEW_CHARACTERS = 560;
/** An environment with more actions than this lists only their names. */
const MOST_USAGE_LINES = 30;
const MOST_MATCHES = 10;

const EFFECTS = {
  read: '',
  write: 'It runs at most once.',
  risky: 'Others see it, or it cannot be undone. It runs only when typed exactly.',
};

/** Help as one key sees it: only what it may run. */
export class HelpPages {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly account: Account,
  ) {}

  get entries(): Entry[] {
    return this.catalogue.environments.flatMap(({ name }) => this.entriesOf(name));
  }

  overview(): Result {
    const listed = this.catalogue.environments.filter((environment) => this.shows(environment));
    const lines = listed
      .map(({ name, summary }) => `${name}: ${oneLine(summary, 70)}${this.setUpMark(name)}`)
      .join('\n');
    const names = listed.map(({ name }) => name).join(', ');
    return {
      output: [
        'Send a command: <environment> <action> [text] [--flag value]',
        lines.length <= OVERVIEW_CHARACTERS
          ? lines
          : `Environments: ${oneLine(names, OVERVIEW_CHARACTERS - 100)}`,
        `List actions: <environment> help\nFind a command: help search <words>\n${this.pipesLine()}`,
      ].join('\n\n'),
    };
  }

  environment(environment: EnvironmentSpec): Result {
    const { name, summary, details } = environment;
    if (!this.shows(environment)) {
      return { output: `This key is not allowed to use ${name}.`, hints: ['help'], failed: true };
    }
    const entries = this.entriesOf(name);
    const actions =
      entries.length > MOST_USAGE_LINES
        ? `Actions: ${entries.map(({ spec }) => spec.name).join(', ')}`
        : entries.map(usageLine).join('\n');
    const example = this.exampleOf(entries);
    const blocks = [
      [`${name}: ${summary}`, details],
      [actions],
      [example && `Example: ${example}`, actions && `More on one: ${name} help <action>`],
    ];
    return {
      output: blocks
        .map((lines) => lines.filter(Boolean).join('\n'))
        .filter(Boolean)
        .join('\n\n'),
    };
  }

  action(environment: EnvironmentSpec, typed: string): Result {
    const wanted = `${environment.name} ${typed.trim()}`.toLowerCase();
    const entries = this.entriesOf(environment.name);
    const entry =
      entries.find(({ names }) => names[0] === wanted) ?? entries.find(({ names }) => names.includes(wanted));
    if (!entry) return this.environment(environment);

    const { aliases, details, notice, flags = {}, effect } = entry.spec;
    const example = this.exampleOf([entry]);
    const lines = [
      usageLine(entry),
      details,
      notice,
      ...Object.entries(flags).map(
        ([name, { summary, choices }]) =>
          `  --${name}: ${summary}${choices ? ` (${choices.join(', ')})` : ''}`,
      ),
      aliases?.length && `Also: ${aliases.join(', ')}`,
      EFFECTS[effect],
      example && `Example: ${example}`,
    ];
    return { output: lines.filter(Boolean).join('\n') };
  }

  search(query: string): Result {
    const matches = rank(this.entries, query);
    if (matches.length === 0) {
      return { output: `No command matches "${oneLine(query, 60)}".`, hints: ['help'] };
    }
    const more =
      matches.length > MOST_MATCHES ? `\n${matches.length - MOST_MATCHES} more match less well.` : '';
    return {
      output: matches.slice(0, MOST_MATCHES).map(usageLine).join('\n') + more,
    };
  }

  private pipesLine(): string {
    const write = this.catalogue.find(this.catalogue.fileCall('write', ''));
    return `Pass output on: <command> | <command>${write && this.account.allows(write) ? ', or > <path>' : ''}`;
  }

  private entriesOf(environment: string): Entry[] {
    return this.catalogue
      .entriesOf(environment)
      .filter((entry) => entry.spec.name !== 'help' && this.account.allows(entry));
  }

  private shows({ name }: EnvironmentSpec): boolean {
    return name !== 'os' && (this.entriesOf(name).length > 0 || this.account.allowsNames([`${name} help`]));
  }

  private setUpMark(environment: string): string {
    const entries = this.entriesOf(environment);
    const missing = entries.filter(({ spec }) => spec.needs).map(({ spec }) => spec.name);
    if (missing.length === 0) return '';
    return missing.length === entries.length ? ' (not set up)' : ` (${missing.join(', ')}: not set up)`;
  }

  /** An example that the key may run, preferably of a command that is set up. */
  private exampleOf(entries: readonly Entry[]): string | undefined {
    const isAllowed = ({ spec: { example } }: Entry) =>
      example && this.catalogue.entriesIn(example).every((entry) => this.account.allows(entry));
    const usable = entries.filter(isAllowed);
    return (usable.find(({ spec }) => !spec.needs) ?? usable[0])?.spec.example;
  }
}

export function usageLine({ environment, spec }: Entry): string {
  return `${usageOf(environment, spec)} - ${spec.summary}${spec.needs ? ` (not set up: needs ${spec.needs})` : ''}`;
}
