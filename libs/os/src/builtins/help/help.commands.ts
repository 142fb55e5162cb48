import { type Agent, CommandError, type Result } from '@world/sdk';
import type { Catalogue, Listing, OsCommand } from '../../catalogue';
import type { Account, AccountsService } from '../../policy';
import { HelpPages } from './help-pages';

/** A key needs help and job control in order to use anything else, even when it has spent all it may. */
export const BASIC_EXEMPTIONS = ['allow', 'approval', 'wildcard budget'] as const;

const HELP = { name: 'help', effect: 'read', quick: true, exemptFrom: BASIC_EXEMPTIONS } as const;

/**
 * Adds the top-level `help`, and a `help` action to each environment. `catalogue` gives the catalogue that is built
 * from the result.
 */
export function withHelp(
  listings: Listing[],
  catalogue: () => Catalogue,
  accounts: AccountsService,
): Listing[] {
  const accountOf = (agent: Agent) => {
    const account = accounts.byName(agent.account);
    if (!account) throw new CommandError('This key has been revoked.');
    return account;
  };
  const overviews = new WeakMap<Account, Result>();
  const forAll: OsCommand = {
    ...HELP,
    summary: 'List the environments, or find a command',
    text: { name: 'words', optional: true },
    example: 'help search notes',
    run({ text }, { agent }) {
      const account = accountOf(agent);
      const pages = new HelpPages(catalogue(), account);
      if (text) return pages.search(text.replace(/^search\s+/i, ''));
      if (!overviews.has(account)) overviews.set(account, pages.overview());
      return overviews.get(account)!;
    },
  };

  const addHelp = (listing: Listing): Listing => {
    const { spec, local } = listing;
    const help: OsCommand = {
      ...HELP,
      summary: 'List its actions, or explain one',
      text: { name: 'action', optional: true },
      run: ({ text }, { agent }) => new HelpPages(catalogue(), accountOf(agent)).action(spec, text),
    };
    const own = spec.commands.find(({ name }) => name === 'help');
    if (own) return own.effect === 'read' ? { ...listing, fallback: help } : listing;
    return { ...listing, spec: { ...spec, commands: [...spec.commands, help] }, local: [...local, help] };
  };
  const os = { name: 'os', summary: 'the OS itself', commands: [forAll] };
  return [{ spec: os, local: [forAll] }, ...listings.map(addHelp)];
}
