import { HOME } from '@world/workspace';
import { Bash, defineCommand, MountableFs, type BashOptions } from 'just-bash';
import { LOST_FOLDER_NOTICE, type Exit } from '../sandbox';
import { BackgroundJobs } from './background';
import { toByteString } from './bytes';
import { HostLink } from './host-link';
import { decodeVariables, exactInput } from './input';
import { launchers } from './launchers';
import { liveOutput } from './live-output';
import { osPrograms } from './programs';
import { pythonCommands } from './python/python.command';
import { pythonScriptFiles } from './python/script-files';
import { refusedRedirects } from './refused-redirects';
import { ScratchFs } from './scratch-fs';
import { streamingSeq } from './seq';
import { MAX_TEXT_BYTES, type Task } from './task';
import { WorkspaceFs } from './workspace-fs';

const MAX_STEPS = 1_000_000;
/** What a tool does for each line, field or element is bounded by the time limit and the heap. */
const UNCOUNTED = Number.MAX_SAFE_INTEGER;

/** just-bash knows it, but would fail on it with advice that is not for an agent. */
const NO_SQLITE = defineCommand('sqlite3', () =>
  Promise.resolve({ stdout: '', stderr: 'bash: sqlite3: command not found\n', exitCode: 127 }),
);

export default async function run(task: Task): Promise<Exit> {
  const host = new HostLink(task.port);
  const { print } = host;
  const scratch = new ScratchFs(task.scratchBytes, print);
  const workspace = new WorkspaceFs(task, MAX_TEXT_BYTES);
  const fs = new MountableFs({ base: scratch, mounts: [{ mountPoint: HOME, filesystem: workspace }] });

  const isThere = (await fs.stat(task.cwd).catch(() => undefined))?.isDirectory;
  if (!isThere) print('stderr', Buffer.from(`${LOST_FOLDER_NOTICE}\n`));
  const cwd = isThere ? task.cwd : HOME;
  const variables = { HOME, USER: 'agent', ...Object.fromEntries(task.variables) };
  const tools = [
    NO_SQLITE,
    decodeVariables,
    ...launchers(variables),
    streamingSeq(host),
    ...pythonCommands(task, fs, host),
  ];
  const customCommands = [...tools, ...osPrograms(task, host, tools)];
  const bash = new Bash({
    fs,
    cwd,
    env: variables,
    ...networkOf(task, host),
    customCommands,
    executionLimits: {
      maxExecutionTimeMs: Infinity,
      maxCommandCount: MAX_STEPS,
      maxLoopIterations: MAX_STEPS,
      maxAwkIterations: UNCOUNTED,
      maxSedIterations: UNCOUNTED,
      maxJqIterations: UNCOUNTED,
      maxQueryElements: UNCOUNTED,
      maxArrayElements: UNCOUNTED,
      maxWorkUnits: UNCOUNTED,
      maxOutputSize: MAX_TEXT_BYTES,
      maxLiveBytes: task.memoryBytes / 4,
    },
  });
  const jobs = new BackgroundJobs();
  bash.registerTransformPlugin(jobs);
  bash.registerTransformPlugin(pythonScriptFiles);
  bash.registerTransformPlugin(refusedRedirects(task.command));
  bash.registerTransformPlugin(liveOutput(task.command));
  bash.registerTransformPlugin(exactInput(customCommands));

  try {
    const { stdout, stderr, exitCode, env } = await bash.exec(task.command, {
      rawScript: true,
      stdin: task.stdin && toByteString(task.stdin),
      stdinKind: 'bytes',
    });
    print('stdout', Buffer.from(stdout));
    print('stderr', Buffer.from(stderr));
    // After `exit` or a fatal error, just-bash reports the folder that it started in.
    const folder = env.PWD === cwd ? (scratch.lastFolder ?? cwd) : env.PWD;
    return { code: exitCode, cwd: folder, leftProcesses: jobs.areLeft };
  } catch (error) {
    // just-bash lets some refusals of the file system through.
    print('stderr', Buffer.from(`bash: ${(error as Error).message}\n`));
    return { code: 1, cwd: scratch.lastFolder ?? cwd };
  }
}

function networkOf({ reach }: Task, host: HostLink): Pick<BashOptions, 'network' | 'fetch'> {
  if (reach === 'anything') {
    return { network: { dangerouslyAllowFullInternetAccess: true, denyPrivateRanges: false } };
  }
  return reach === 'listed hosts' ? { fetch: host.fetch } : {};
}
