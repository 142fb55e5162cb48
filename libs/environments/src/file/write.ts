import { formatSize } from '@world/common';
import {
  type Bytes,
  CommandError,
  type CommandInput,
  type Content,
  type OsContext,
  type Result,
} from '@world/sdk';
import type { AgentFiles } from '@world/workspace';

export async function write(
  files: AgentFiles,
  { text, flags }: CommandInput,
  { stdin }: OsContext,
): Promise<Result> {
  const content = contentOf(flags.text, stdin);
  if (flags.append !== 'true') {
    const { path, size } = await files.write(text, content);
    return { output: `Wrote ${path} (${formatSize(size)}).` };
  }
  const { path, size } = await files.write(text, async (open, exists) => {
    if (!exists) return content;
    const old = await open();
    return { size: old.size + content.size, bytes: joined(old.chunks(), content.bytes) };
  });
  return { output: `Added ${formatSize(content.size)} to ${path} (now ${formatSize(size)}).` };
}

function contentOf(text: string | undefined, stdin: Content | undefined): Content {
  if (text === undefined) {
    if (stdin) return stdin;
    throw new CommandError(
      'There is nothing to write. Put the text after the path, or "" for an empty file.',
    );
  }
  if (stdin?.size) throw new CommandError('It was given both a text and piped input. Give only one of them.');
  const bytes = Buffer.from(text);
  return { size: bytes.length, bytes: [bytes] };
}

async function* joined(...parts: Bytes[]): AsyncGenerator<Uint8Array> {
  for (const part of parts) yield* part;
}
