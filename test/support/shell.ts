import { join } from 'node:path';
import { Settings } from '../../dist/libs/config/src';
import { Shell } from '../../dist/libs/environments/src/shell/shell';
import { makeTempDir, removeDir } from './temp';
import { describeWith } from './tools';

/** The built shell with no OS around it. It is the built one since threads load compiled files. */
export async function openShell(env, { workspace, variables = {} } = {}) {
  const dir = makeTempDir();
  const settings = new Settings({ WORLD_DATA_DIR: join(dir, 'data'), ...env });
  settings.shell.workspace = workspace;
  const shell = await Shell.open(settings).catch((error) => {
    removeDir(dir);
    throw error;
  });
  return {
    dir,
    close: () => shell.close().finally(() => removeDir(dir)),
    folderOf: (agent) => join(dir, 'data/workspaces', agent),
    /** Gives the command's result, all that it `printed`, and the `content` of that. */
    async run(text, { agent = 'ada', signal = new AbortController().signal, onText } = {}) {
      let printed = '';
      let content = '';
      const write = (output) => {
        printed += output.text;
        if (!output.aside) content += output.text;
        onText?.(printed);
      };
      const result = await shell.run(
        { command: text, variables: new Map(Object.entries(variables)) },
        { agent: { id: agent }, signal, write, programs: { names: async () => [] }, showProgress() {} },
      );
      return { ...result, printed, content };
    },
  };
}

/** Runs one suite in each sandbox. `suite` gets the value for `SHELL_SANDBOX`. */
export function describeInEachSandbox(name, suite) {
  describeWith('bubblewrap')(`${name}, in bubblewrap`, () => suite('bubblewrap'));
  describe(`${name}, in the virtual sandbox`, () => suite('virtual'));
}
