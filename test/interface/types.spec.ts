import { readJson } from '@test/support/files';
import { ROOT } from '@test/support/world';
import { breakingTypeChanges } from './types';

const { types: released } = readJson(ROOT, 'test/fixtures/release-0.1.interface.json');

/** What is reported when each `[before, after]` is replaced in the release's declarations. */
function changesAfter(edits) {
  let json = JSON.stringify(released);
  for (const [before, after] of edits.map((edit) => edit.map((text) => JSON.stringify(text).slice(1, -1)))) {
    expect(json).toContain(before);
    json = json.replaceAll(before, after);
  }
  return breakingTypeChanges(released, JSON.parse(json));
}

it('passes additions, moved files, renamed helpers and changes to what is private', () => {
  const edits = [
    ['quick?: boolean;', 'quick?: boolean; cost?: number;'],
    ['history: readonly Message[];', 'history: readonly Message[]; workspace: string;'],
    ['"aborted" | ', '"aborted" | "paused" | '],
    ['maxSteps?: number;', 'maxSteps?: number | "unlimited";'],
    ['text: string): Passage', 'text: string, language?: string): Passage'],
    ['retry(): Promise<this>;', 'retry(): Promise<this>; reset(): void;'],
    ['private takeTurn;', 'private next;'],
    ['shared/outcome', 'shared/ending'],
    ['RunOptions', 'SharedOptions'],
  ];
  expect(changesAfter(edits)).toEqual([]);
});

describe('a breaking change', () => {
  const cases = [
    ['quick?: boolean;', '', 'Command.quick is gone'],
    ['serial?: boolean;', 'serial: boolean;', 'defineCommand(argument 1).serial is now required'],
    ['defaultAction?: string;', 'defaultAction?: string; owner: string;', '.owner is now required'],
    ['concurrency?: number;', 'concurrency?: string;', 'Environment.concurrency was number'],
    [' | "risky"', '', 'Effect was'],
    ['account: string;', 'account?: string;', '.run(argument 2).agent.account was string'],
    ['write: (output: Output)', 'write: (output: string)', '.run(argument 2).write(argument 1) was Output'],
    ['widgets?: readonly Widget[]', 'widgets?: Widget[]', 'definePlugin(argument 1).widgets was'],
    ['text: string): Passage', 'text: string, url: string): Passage', 'outside requires more arguments'],
    ['steps: Step[];', 'steps: Missing[];', 'runAgent().steps was Step, and is'],
    ['retry(): Promise<this>;', 'private retry;', 'AIbitat.retry is gone'],
    ['error: APIError,', 'error: string,', '.onError(argument 1)(argument 1) was APIError'],
    [
      'constructor(client?: Client);',
      'constructor(client?: Client); abstract id: string;',
      '.id is now required',
    ],
    ['{ cli, type CliOptions }', '{ cli }', 'require world-interface/aibitat/plugins: CliOptions is gone'],
    [
      'export { runAgent as default } from "./index.js";',
      '',
      'import world-interface/agent: default is gone',
    ],
  ];
  let changes;
  // One compilation for all of them, as each takes a while.
  beforeAll(() => (changes = changesAfter(cases.map(([before, after]) => [before, after]))));

  it.each(cases)('from `%s` to `%s` is reported', (_before, _after, change) => {
    expect(changes).toContainEqual(expect.stringContaining(change));
  });
});
