import { Injectable } from '@nestjs/common';
import { type Agent, CommandError, type EnvironmentSpec, type Result } from '@world/sdk';
import type { Catalogue, Listing, OsCommand } from '../../catalogue';
import { type Account, AccountsService } from '../../policy';
import { HelpPages } from './help-pages';

/** A key needs help and job control in order to use anything else, even when it has spent all it may. */
export const BASIC = ['scope', 'approval', 'wildcard budget'] as const;

const HELP = { name: 'help', effect: 'read', quick: true, exemptFrom: BASIC } as const;

/** Makes `help`, and each environment's own. */
@Injectable()
export class HelpCommands {
  constructor(private readonly accounts: AccountsService) {}

  /** `catalogue` gives the one that is about to be built from the result. */
  addTo(listings: readonly Listing[], catalogue: () => Catalogue): Listing[] {
    const withHelp = listings.map((listing): Listing => {
      const { spec, local } = listing;
      const help = this.forEnvironment(spec, catalogue);
      const own = spec.commands.find(({ name }) => name === 'help');
      if (own) return own.effect === 'read' ? { ...listing, fallback: help } : listing;
      return { ...listing, spec: { ...spec, commands: [...spec.commands, help] }, local: [...local, help] };
    });
    const commands = [this.forAll(catalogue)];
    return [{ spec: { name: 'os', summary: 'the OS itself', commands }, local: commands }, ...withHelp];
  }

  private forAll(catalogue: () => Catalogue): OsCommand {
    const overviews = new WeakMap<Account, Result>();
    return {
      ...HELP,
      summary: 'List the environments, or find a command',
      text: { name: 'words', optional: true },
      example: 'help search notes',
      run: ({ text }, { agent }) => {
        const account = this.accountOf(agent);
        const pages = new HelpPages(catalogue(), account);
        if (text) return pages.search(text.replace(/^search\s+/i, ''));
        if (!overviews.has(account)) overviews.set(account, pages.overview());
        return overviews.get(account)!;
      },
    };
  }

  private forEnvironment(environment: EnvironmentSpec, catalogue: () => Catalogue): OsCommand {
    return {
      ...HELP,
      summary: 'List its actions, or explain one',
      text: { name: 'action', optional: true },
      run: ({ text }, { agent }) =>
        new HelpPages(catalogue(), this.accountOf(agent)).action(environment, text),
    };
  }

  private accountOf(agent: Agent): Account {
    const account = this.accounts.byName(agent.account);
    if (!account) throw new CommandError('This key has been revoked.');
    return account;
  }
}
