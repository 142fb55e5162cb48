import { oneLine } from '@world/common';
import type { CommandCall } from '@world/interpreter';
import { CommandError, type CommandInput } from '@world/sdk';
import type { Catalogue } from '../catalogue';
import type { Account } from '../policy';
import { INBOX } from './inbox-name';

const EVERY = String.raw`--every(?:=|\s+)["']?(\d+(?:\.\d+)? [a-z]+\b|[^\s"']+)["']?`;
const EVERY_FIRST = new RegExp(String.raw`^${EVERY}\s+`, 'i');
const EVERY_LATER = new RegExp(String.raw`\s${EVERY}(?![^]*\s--every)`, 'i');

/** Splits `<command> --every <span>`. The command is taken as it was typed, with its own flags and quotes. */
export function splitWatch({ text, flags, unparsed }: CommandInput): { line: string; every: string } {
  const typed = unparsed?.replace(/^\S+\s*/, '') ?? '';
  const found = EVERY_FIRST.exec(typed) ?? EVERY_LATER.exec(typed);
  if (!found) return { line: text, every: flags.every ?? '' };
  const line = (typed.slice(0, found.index) + typed.slice(found.index + found[0].length)).trim();
  return { line: /^["'“`]/.test(line) ? text : line, every: found[1]! };
}

/** The one plain command that a line holds. */
export function requireCall(line: string, catalogue: Catalogue): CommandCall {
  const reading = catalogue.interpret(line);
  if (reading.kind !== 'commands') {
    const reason = reading.kind === 'offer' ? ` ${reading.offer.reason}` : '';
    throw new CommandError(`"${oneLine(line, 80)}" is not a command that can be watched.${reason}`, {
      hints: ['help'],
    });
  }
  const { environment, action, text, flags, unparsed, pipe, inner, ignored } = reading.commands[0]!;
  if (pipe || inner || reading.commands.length > 1 || reading.withheld) {
    throw new CommandError('A watch repeats one read command, with no pipe, redirect or jobs start.');
  }
  if (ignored?.length) throw new CommandError(`${environment} ${action} does not take --${ignored[0]}.`);
  return { environment, action, text, flags, unparsed };
}

/**
 * Why this key cannot watch the command, if it cannot. The key's policy and the command may both change while a watch
 * goes on.
 */
export function checkWatchable(
  call: CommandCall,
  account: Account,
  catalogue: Catalogue,
): string | undefined {
  const name = `${call.environment} ${call.action}`;
  const entry = catalogue.find(call);
  if (!entry) return `There is no command ${name} now.`;
  const { effect, asksModel, unwatchable, backgroundFlag, needs } = entry.spec;
  if (effect !== 'read') {
    return `A watch repeats only a command that reads, and ${name} is a ${effect} command.`;
  }
  if (unwatchable) return unwatchable;
  if (needs) return `${name} is not set up. The operator must set ${needs}.`;
  if (asksModel) return callsModel(call);
  if (entry.queue === INBOX.queue || call.environment === 'jobs') {
    return `${name} needs no watch: you are told of messages and of jobs anyway.`;
  }
  if (backgroundFlag && backgroundFlag in call.flags) return `A watch cannot use --${backgroundFlag}.`;
  return account.needsApproval(entry) ? `${name} would need an operator's approval every time.` : undefined;
}

export function callsModel({ environment, action }: CommandCall): string {
  return `A watch makes no model call, and ${environment} ${action} does.`;
}
