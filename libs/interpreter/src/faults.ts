import { HIDDEN, shorten } from '@world/common';
import { type Draft, lacksFlags, lineOf } from './draft';
import { formatCommand, usageOf } from './format';
import type { Offer } from './interpretation';
import { isPlainlyFile, looksLikeFile } from './names/addresses';
import { type Catalogue, hasLiteralFlag } from './names/catalogue';
import { fold } from './names/name-index';
import { hasOwnWords, holdsPlaceholder, isUsageSlot } from './syntax/placeholders';
import { wrapperIn } from './syntax/wrapper';

const NO_REDIRECT =
  'That is no redirect that can be followed. Use > path, >> path or < path, with the path in quotes if it has spaces.';

/** What to say about a command that cannot run as it was typed, even if it was surely meant. */
export function faultIn(catalogue: Catalogue, draft: Draft): Offer | undefined {
  const { command, spec, naming, args } = draft;
  if (spec.text?.kind === 'verbatim' && args.unclear) return askForFence(draft);
  if (hasLiteralFlag(spec) && (args.cutOff || args.unclear)) return askForHeredoc(draft);
  if (draft.problem) return { reason: draft.problem, lines: [] };
  if (/^(?:[12&]?>|< )/.test(args.stray)) return { reason: NO_REDIRECT, lines: [] };
  const mayBeFile = naming.certainty === 'guess' ? command.text !== '' : isPlainlyFile(command.text);
  if (spec.text?.kind === 'url' && mayBeFile && looksLikeFile(command.text)) {
    return offerToShow(catalogue, command.text);
  }
  if (hasPlaceholder(draft)) return toFillIn('That still holds a placeholder.', draft, asItStands(draft));
  if (args.stray && lacksFlags(draft)) return toFillIn('Each value needs its flag.', draft, []);
  const problem = (spec.otherFlags && leftOverIn(draft)) ?? problemWithText(draft);
  return problem ? toFillIn(problem, draft, []) : undefined;
}

function askForFence({ command }: Draft): Offer {
  const form = `${command.environment} ${command.action}\n\`\`\`\n<script>\n\`\`\``;
  const problem =
    'It is not clear where the script ends. Put it in a fence, with its quotes and heredocs closed:';
  return { reason: `${problem}\n${form}`, lines: [] };
}

/** Offers no line, since running one with half of its text would overwrite a file. */
function askForHeredoc({ command, spec, args }: Draft): Offer {
  const problem = args.cutOff
    ? 'Its text is missing or cut off: a quote, heredoc or fence must be closed.'
    : 'It is not clear where its text begins and ends.';
  const advice = "Any <text> may be given as <<'EOF', then its lines, then a line with only EOF:";
  return { reason: `${problem} ${advice}\n${usageOf(command.environment, spec)}`, lines: [] };
}

function offerToShow({ files, shell }: Catalogue, path: string): Offer {
  const fileRead = files?.exact('read')?.items[0];
  const reason = 'That looks like a file. A web address begins with https://.';
  const action = fileRead ?? shell;
  if (!action || !/^[\w./~][\w./-]*$/.test(path)) return { reason, lines: [] };
  const { environment, spec } = action;
  const call = { environment, action: spec.name, text: fileRead ? path : `cat ${path}`, flags: {} };
  return { reason, lines: [formatCommand(call, spec)] };
}

/** What is wrong with the text, where no line could be offered in its place. */
function problemWithText({ command, spec, args }: Draft): string | undefined {
  const { kind = 'prose', flag, optional } = spec.text ?? {};
  const last = args.values.at(-1);
  if (!spec.text || flag || (kind !== 'prose' && kind !== 'keyed')) return undefined;
  if (!last) {
    const isNeeded = args.flags.size === 0 && (!optional || spec.effect !== 'read');
    return isNeeded && args.ignored.length > 0
      ? `It has no text, and --${args.ignored[0]} is not its flag.`
      : undefined;
  }
  // A number that opens a post is no id.
  const lacksKey =
    kind === 'keyed' && args.values.length === 1 && last.quotes && spec.text.name.startsWith('id ');
  if (lacksKey && (spec.countsAs || !/^\S*\d/.test(command.text))) {
    return 'Its id must come before the quotes.';
  }

  const wrapper = spec.effect !== 'read' && last.quotes !== 'triple' && wrapperIn(last.text);
  if (wrapper === 'cut off') return 'Its text is JSON that was cut off.';
  // Whole JSON is data to most commands, but nobody means to publish it as a post.
  return wrapper && spec.oncePerDay
    ? 'Its text is still wrapped in JSON. To send JSON, use triple quotes.'
    : undefined;
}

/** The usage line goes into the reason and not among the lines, since it cannot be sent as it is. */
export function toFillIn(problem: string, { command, spec }: Draft, lines: string[]): Offer {
  return { reason: `${problem} Fill in this form:\n${usageOf(command.environment, spec)}`, lines };
}

/**
 * Brackets among other words may be meant literally, so the command is offered again with its text in triple quotes.
 */
function asItStands(draft: Draft): string[] {
  const { command, spec, args } = draft;
  const isProse = (spec.text?.kind ?? 'prose') === 'prose' && hasOwnWords(command.text);
  return isProse && ![...args.flags.values()].some(holdsPlaceholder) ? [lineOf(draft)] : [];
}

function hasPlaceholder({ spec, args }: Draft): boolean {
  const isText = (name: string) => spec.flags?.[name]?.literal || name === spec.text?.rest;
  const texts = [...args.flags].filter(([name]) => isText(name)).map(([, value]) => value);
  // It was copied from a screen, where it stood for a secret.
  if (texts.some(({ text, quotes }) => text === HIDDEN && !quotes)) return true;
  if (spec.effect !== 'risky') return [...args.values, ...texts].some(isUsageSlot);
  const flags = [...args.flags].filter(([name]) => spec.flags?.[name]?.type !== 'json');
  const values = [...args.values, ...flags.map(([, value]) => value)];
  return values.some(holdsPlaceholder) || args.stray.startsWith('[--');
}

/** Names an argument that would not reach the command. */
function leftOverIn({ command, spec, args }: Draft): string | undefined {
  const name = `${command.environment} ${command.action}`;
  const [flag] = args.ignored;
  const rest = spec.text?.rest;
  // The words are not quoted back, since such a text may be a password.
  if (rest && (flag !== undefined || args.stray)) {
    return `There are more words than ${name} takes. Give one ${spec.text!.name}, and then its ${rest} in quotes.`;
  }
  if (flag !== undefined) {
    const isDeclared = Object.keys(spec.flags ?? {}).some((declared) => fold(declared) === fold(flag));
    return isDeclared ? `--${flag} needs one value, given once.` : `${name} does not take --${flag}.`;
  }
  if (args.stray) return `There are more words than ${name} takes: ${shorten(args.stray, 80)}.`;
  const asFlag = args.flags.get(spec.text?.flag ?? '');
  const isTwice = asFlag && command.text && command.text !== asFlag.text;
  return isTwice ? `--${spec.text!.flag} was given twice, once as the text.` : undefined;
}
