import { formatSize } from '@world/common';
import {
  type Bytes,
  CommandError,
  type CommandInput,
  type Content,
  type OsContext,
  type Result,
} from '@world/sdk';
import type { AgentFiles, OpenFile } from '@world/workspace';
import { posix } from 'node:path';
import { isPlainText } from './document';
import { asContent, encodeFor, TextFile } from './text-file';

const MOST_COPIES = 10_000;

export async function write(
  files: AgentFiles,
  { text, flags }: CommandInput,
  { stdin }: OsContext,
): Promise<Result> {
  const content = contentOf(flags.text, stdin);
  if (flags.append !== 'true') {
    const { path, size } = await (flags.keep === 'true'
      ? writeBeside(files, text, content)
      : files.write(text, content));
    return { output: `Wrote ${path} (${formatSize(size)}).` };
  }
  let added = content;
  const { path, size } = await files.write(text, async (open, exists) => {
    if (!exists) return content;
    const old = await open();
    if (flags.text) added = await encodedLike(old, flags.text);
    return { size: old.size + added.size, bytes: joined(old.chunks(), added.bytes) };
  });
  return { output: `Added ${formatSize(added.size)} to ${path} (now ${formatSize(size)}).` };
}

/** Tries `name.csv`, `name-2.csv` and so on. */
async function writeBeside(
  files: AgentFiles,
  path: string,
  content: Content,
): ReturnType<AgentFiles['write']> {
  const taken = new CommandError(`That name is taken, also with every number up to ${MOST_COPIES}.`);
  const extension = posix.extname(path);
  for (let number = 1; number <= MOST_COPIES; number++) {
    const name =
      number === 1 ? path : `${path.slice(0, path.length - extension.length)}-${number}${extension}`;
    try {
      return await files.write(name, (_open, exists) =>
        exists ? Promise.reject(taken) : Promise.resolve(content),
      );
    } catch (error) {
      if (error !== taken) throw error;
    }
  }
  throw taken;
}

async function encodedLike(file: OpenFile, text: string): Promise<Content> {
  const old = await TextFile.of(file);
  const encoding = (isPlainText(old) && old.otherEncoding) || 'utf-8';
  return asContent(encodeFor(file.path, encoding, text));
}

function contentOf(text: string | undefined, stdin: Content | undefined): Content {
  if (text === undefined) {
    if (stdin) return stdin;
    throw new CommandError(
      'There is nothing to write. Put the text after the path, or "" for an empty file.',
    );
  }
  if (stdin?.size) throw new CommandError('It was given both a text and piped input. Give only one of them.');
  return asContent(Buffer.from(text));
}

async function* joined(...parts: Bytes[]): AsyncGenerator<Uint8Array> {
  for (const part of parts) yield* part;
}
