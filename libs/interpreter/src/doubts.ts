import type { CommandSpec } from '@world/sdk';
import { type Draft, lineOf } from './draft';
import { usageOf } from './format';
import type { Offer } from './interpretation';
import { isCapitalised, mayBeClipped, startsWithPredicate } from './mentions/sentences';
import { holdsPlaceholder, isUsageSlot } from './syntax/placeholders';

/** Others would see it, it cannot be undone, or it could be anything: it never runs on a guess. */
export function isDangerous({ effect, text }: CommandSpec): boolean {
  return effect === 'risky' || text?.kind === 'verbatim';
}

/** Also one whose two hyphens an editor has made into a dash. */
const FLAG_IN_TEXT = /(?<=\s|\[)(?:--\p{L}[\w-]*|[–—]\p{L}[\w-]{0,40}$|-[a-z]$)/u;

export const CUT_OFF = 'That looks cut off. Send it whole.';
export const NOT_SURE = 'It is not clear that this was meant to run now. If it was, send it by itself.';
export const READS_AS_PROSE = 'That reads like a sentence. If it is a command, put its text in quotes.';

/** The offer to make instead of running a command, if there is any reason to doubt it. */
export function doubtAbout(draft: Draft): Offer | undefined {
  if (hasPlaceholder(draft)) {
    const reason =
      'That still holds a placeholder. Fill it in, or put """triple quotes""" around text that is meant so.';
    return { reason, lines: [usageOf(draft.command.environment, draft.spec)] };
  }
  const reason = doubtAboutAny(draft) ?? (isDangerous(draft.spec) ? doubtAboutDangerous(draft) : undefined);
  return reason === undefined ? undefined : { reason, lines: [lineOf(draft)] };
}

function hasPlaceholder({ spec, args }: Draft): boolean {
  if (spec.text?.kind === 'verbatim') return args.values.some(isUsageSlot);
  if (spec.effect !== 'risky') return args.values.some(isUsageSlot);
  const flags = [...args.flags].filter(([name]) => spec.flags?.[name]?.type !== 'json');
  const values = [...args.values, ...flags.map(([, value]) => value)];
  return values.some(holdsPlaceholder) || args.stray.startsWith('[--');
}

function doubtAboutAny({ command, spec, naming, args }: Draft): string | undefined {
  if (naming.misplaced) return `That action belongs to ${command.environment}.`;
  if (startsWithPredicate(args.afterQuotes ?? '')) return READS_AS_PROSE;
  const isStatement = !args.values[0]?.quotes && startsWithPredicate(command.text);
  return isStatement && (isDangerous(spec) || !mayBeClipped(command.text)) ? READS_AS_PROSE : undefined;
}

function doubtAboutDangerous({ command, spec, args }: Draft): string | undefined {
  const name = `${command.environment} ${command.action}`;
  if (args.cutOff) return CUT_OFF;
  if (args.ignored.length > 0) return `${name} does not take --${args.ignored[0]}.`;
  if (args.stray || args.afterQuotes) return `There are more words than ${name} takes.`;
  if (command.corrected) return `That looks like ${name}, which never runs on a guess.`;

  const last = args.values.at(-1);
  if (!last || last.quotes || spec.text?.kind === 'verbatim') return undefined;
  const [flag] = spec.text?.kind === 'unparsed' ? [] : (FLAG_IN_TEXT.exec(last.text) ?? []);
  if (flag) return `${name} does not take ${flag}. If it is part of the text, put that in quotes.`;
  const isAsked = spec.text?.kind === 'word' && last.text.endsWith('?');
  const endsInMarkup = /<\/\w{1,40}>$|-->$/.test(last.text.slice(-50));
  return isCapitalised(command.typed) || last.text === 'help' || isAsked || endsInMarkup
    ? READS_AS_PROSE
    : undefined;
}
