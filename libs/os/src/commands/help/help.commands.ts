import { Injectable } from '@nestjs/common';
import { type Agent, type Command, CommandError, type EnvironmentSpec, type Result } from '@world/sdk';
import type { Account } from '../../accounts/account';
import { AccountsService } from '../../accounts/accounts.service';
import type { Catalogue, Listing } from '../../registry/catalogue';
import { HelpPages } from './help-pages';

const HELP = { name: 'help', effect: 'read', quick: true } as const;

/** Makes `help`, and each environment's own. */
@Injectable()
export class HelpCommands {
  constructor(private readonly accounts: AccountsService) {}

  /** `catalogue` gives the one that is about to be built from the result. */
  addTo(listings: readonly Listing[], catalogue: () => Catalogue): Listing[] {
    const withHelp = listings.map(({ spec, local }): Listing => {
      if (spec.commands.some(({ name }) => name === 'help')) return { spec, local };
      const help = this.forEnvironment(spec, catalogue);
      return { spec: { ...spec, commands: [...spec.commands, help] }, local: [...local, help] };
    });
    const commands = [this.forAll(catalogue)];
    return [{ spec: { name: 'os', summary: 'the OS itself', commands }, local: commands }, ...withHelp];
  }

  private forAll(catalogue: () => Catalogue): Command {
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

  private forEnvironment(environment: EnvironmentSpec, catalogue: () => Catalogue): Command {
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
