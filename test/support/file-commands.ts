import { Settings } from '@world/config';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createFile } from '../../libs/environments/src/file/file.environment';
import { makeTempDir, removeDir } from './temp';

export const contentOf = (...chunks) => {
  const bytes = chunks.map((chunk) => Buffer.from(chunk));
  return { size: Buffer.concat(bytes).length, bytes };
};

/**
 * The `file` commands on a data folder of their own, with no OS in between. `run` gives the result with its `words`
 * apart from its `outside` text, and `pipe` the bytes that a pipe would get. `home` is the workspace on the host.
 */
export function openFileCommands(variables = {}, { borrowed, store } = {}) {
  const dataDir = makeTempDir();
  const settings = new Settings({ WORLD_DATA_DIR: dataDir, ...variables });
  settings.shell.workspace = borrowed;
  const home = borrowed ?? join(dataDir, 'workspaces', 'ada');
  mkdirSync(home, { recursive: true });
  const environment = createFile(settings, store);

  const call = async (action, text = '', flags = {}, context = {}) => {
    const command = environment.commands.find(({ name }) => name === action);
    const problem = command.validate?.({ text, flags });
    if (problem) throw new Error(problem);
    const agent = { id: 'ada', account: 'default', name: '' };
    return command.run({ text, flags }, { agent, signal: new AbortController().signal, ...context });
  };
  return {
    dataDir,
    home,
    environment,
    async run(...given) {
      const { output = [], ...result } = await call(...given);
      const passages = [output]
        .flat()
        .map((passage) => (passage.text === undefined ? { text: passage } : passage));
      const textOf = (isOutside) =>
        passages
          .filter(({ outside }) => Boolean(outside) === isOutside)
          .map(({ text }) => text)
          .join('');
      return { ...result, words: textOf(false), outside: textOf(true) };
    },
    pipe: async (action, text, flags) => buffer((await call(action, text, flags, { piped: true })).bytes),
    async close() {
      await environment.stop();
      removeDir(dataDir);
    },
  };
}

/** Matches the failure of a command. */
export const failure = (code, message = '') => ({
  options: { code },
  message: expect.stringContaining(message),
});
