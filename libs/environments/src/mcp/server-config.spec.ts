import { makeTempDir, removeDir } from '@test/support/temp';
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expandEndpoint } from './expand-endpoint';
import { readServerConfigs } from './server-config';

const dir = makeTempDir();
const path = join(dir, 'mcp.json');
afterAll(() => removeDir(dir));

function read(content) {
  writeFileSync(path, content);
  return readServerConfigs(path);
}

const FILES = '{"files": {"command": "serve", "args": ["/srv"]}}';
const PLAIN = `{"mcpServers": ${FILES}}`;

describe('the file', () => {
  it.each([
    ['a byte-order mark', `\uFEFF${PLAIN}`],
    ['UTF-16', Buffer.from(`\uFEFF${PLAIN}`, 'utf16le')],
    ['comments and trailing commas', `// Mine\r\n{/* all */ "mcpServers": ${FILES},}`],
    ['no-break spaces in its indentation', `{\n\u00A0\u00A0"mcpServers": ${FILES}}`],
    ["VS Code's mcp.json", `{"inputs": [], "servers": ${FILES}}`],
    ["VS Code's settings", `{"editor.tabSize": 2, "mcp": {"servers": ${FILES}}}`],
    ['null and unknown fields', PLAIN.replace('"args"', '"env": null, "autoApprove": [], "args"')],
    [
      'disabled servers',
      PLAIN.replace('"files"', '"a": {"disabled": true}, "b": {"enabled": false}, "files"'),
    ],
  ])('may have %s', (_kind, content) => {
    expect(read(content)).toEqual([
      {
        name: 'files',
        endpoint: { type: 'stdio', command: 'serve', args: ['/srv'], env: {} },
        disabledTools: [],
      },
    ]);
  });

  it.each([
    ['My Files', 'my-files'],
    ['@acme/café.db', 'acme-cafe-db'],
    ['brave_search', 'brave_search'],
  ])('names the server %s as %s', (key, name) => {
    expect(read(PLAIN.replace('files', key))[0].name).toBe(name);
  });

  it.each([
    ['', 'line 1, column 1): the file is empty'],
    ['{"mcpServers": {\n  "a": {} "b": {}}}', 'line 2, column 11): comma expected'],
    ['{“mcpServers”: {}}', 'straight double quotes'],
    ['{"mcpServers": {"a": {"command": "C:\\Users"}}}', 'a backslash must be doubled'],
    [FILES, 'the file has no "mcpServers" object'],
    ['{"mcpServers": []}', 'mcpServers must be an object'],
    ['{"mcpServers": {"a": {}}}', 'mcpServers.a needs a "command" or a "url"'],
    ['{"mcpServers": {"a": {"url": "localhost:1"}}}', 'begins with http://'],
    ['{"mcpServers": {"a": {"command": "x", "args": "y"}}}', 'mcpServers.a.args must be a list'],
    ['{"mcpServers": {"a": {"command": "x", "timeoutSeconds": 0}}}', 'timeoutSeconds must be a number'],
    ['{"mcpServers": {"a": {"command": "x"}, "A": {"command": "x"}}}', 'a second environment named "a"'],
  ])('is refused when it is %j', (content, problem) => {
    expect(() => read(content)).toThrow(problem);
    expect(() => read(content)).toThrow(path);
  });

  it('is named when it is missing', () => {
    expect(() => readServerConfigs(join(dir, 'none.json'))).toThrow(
      /WORLD_MCP_CONFIG \(.*none\.json\): ENOENT/,
    );
  });
});

describe('an entry', () => {
  const expand = (entry) =>
    expandEndpoint(read(JSON.stringify({ mcpServers: { a: entry } }))[0].endpoint, {}).endpoint;

  it('may hold a whole line in its command', () => {
    expect(expand({ command: 'serve --root ~/notes' })).toMatchObject({
      command: 'serve',
      args: ['--root', join(homedir(), 'notes')],
    });
  });

  it('takes its envFile, under its env', () => {
    const envFile = join(dir, 'server.env');
    writeFileSync(envFile, 'A=file\nB=file');
    expect(expand({ command: 'serve', envFile, env: { B: '${workspaceFolder}' } }).env).toEqual({
      A: 'file',
      B: process.cwd(),
    });
  });
});
