import type { CommandCall } from '@world/interpreter';
import type { ContentRef } from '@world/jobs';
import { CommandError, type CommandSpec } from '@world/sdk';
import type { Contents } from '../worker';

/** In characters, however it was put together. */
export const LONGEST_COMMAND = 100_000;
/** Stands for the input, at the end of a command's text. */
const DASH = /(?<=^|\s)-$/;
/** Of UTF-8, for one character. */
const MOST_BYTES = 4;
const PREVIEW_BYTES = 4000;

/** Whether a program should read its input. One that has all it needs must not: the input may be a loop's. */
export function lacksInput(call: CommandCall, spec: CommandSpec): boolean {
  if (spec.stdin || takesRest(call, spec)) return !hasRest(call, spec);
  if (!spec.text || spec.text.kind === 'command') return false;
  return DASH.test(call.text) || (!hasText(call, spec) && (!spec.text.optional || spec.effect !== 'read'));
}

/** Whether a command has a place for what a pipe gives it. Free text has, after the words that are there. */
export function takesInput(call: CommandCall, spec: CommandSpec): boolean {
  if (spec.stdin || !spec.text || takesRest(call, spec)) return lacksInput(call, spec);
  const { kind = 'prose' } = spec.text;
  return (
    kind === 'prose' ||
    kind === 'keyed' ||
    kind === 'unparsed' ||
    !hasText(call, spec) ||
    DASH.test(call.text)
  );
}

/** Gives a command its input: as bytes if it declares `stdin`, and otherwise in its text. */
export async function withInput(
  call: CommandCall,
  spec: CommandSpec,
  input: ContentRef,
  contents: Contents,
): Promise<{ call: CommandCall; stdin?: ContentRef }> {
  if (spec.stdin) {
    const flags = Object.entries(call.flags).filter(([name]) => name !== spec.text?.rest);
    return { call: { ...call, flags: Object.fromEntries(flags) }, stdin: input };
  }
  const text = await textOf(input, contents).finally(() => contents.release(input));
  if (takesRest(call, spec)) return { call: { ...call, flags: { ...call.flags, [spec.text!.rest!]: text } } };
  const joined = (own: string, isWhole: boolean) => {
    const start = own.replace(DASH, '').trimEnd();
    return [start, text].filter(Boolean).join(isWhole ? '\n\n' : ' ');
  };
  const isWhole = hasText({ ...call, text: call.text.replace(DASH, '').trimEnd() }, spec);
  const unparsed = call.unparsed === undefined ? undefined : joined(call.unparsed, isWhole);
  return { call: { ...call, text: joined(call.text, isWhole), unparsed } };
}

/** For whoever approves a command that reads it. */
export async function describeInput(input: ContentRef, contents: Contents): Promise<string> {
  const title = `It reads ${input.size} bytes of input`;
  for await (const bytes of contents.open(input).bytes) {
    const start = Buffer.from(bytes.subarray(0, PREVIEW_BYTES));
    if (start.includes(0)) return `${title}, which are binary.`;
    return `${title}${input.size > start.length ? ', which begin' : ''}:\n${start.toString()}`;
  }
  return `${title}.`;
}

async function textOf(input: ContentRef, contents: Contents): Promise<string> {
  const tooLong = () =>
    new CommandError(`Its input is over the limit of ${LONGEST_COMMAND} characters for a command's text.`);
  if (input.size > LONGEST_COMMAND * MOST_BYTES) throw tooLong();
  const text = await contents.readText(input);
  if (text.length > LONGEST_COMMAND) throw tooLong();
  if (text.includes('\0')) throw new CommandError('Its input is binary, and it takes only text.');
  return text.replace(/\r?\n$/, '');
}

function hasText({ text, flags }: CommandCall, spec: CommandSpec): boolean {
  if (spec.text?.flag && spec.text.flag in flags) return true;
  return spec.text?.kind === 'keyed' ? /[\s=]/.test(text) : text !== '';
}

/** Its word is there, so input is the text that follows that word. */
function takesRest(call: CommandCall, spec: CommandSpec): boolean {
  return spec.text?.rest !== undefined && hasText(call, spec) && !DASH.test(call.text);
}

function hasRest({ flags }: CommandCall, { text }: CommandSpec): boolean {
  return text?.rest !== undefined && text.rest in flags && flags[text.rest] !== '-';
}
