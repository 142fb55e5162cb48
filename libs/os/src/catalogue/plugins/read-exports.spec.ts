import { readExports } from './read-exports';

const command = { name: 'now', summary: 'Now', effect: 'read', run: () => 'noon' };
const environment = { name: 'clock', summary: 'the time', commands: [command] };
const widget = { name: 'bell', position: 'top', render: () => 'ding' };

describe('definitions', () => {
  it.each([
    ['a plugin', { default: { environments: [environment], widgets: [widget] } }],
    ['a list', { default: [environment, widget] }],
    ['named exports', { clock: environment, bell: widget, VERSION: 2 }],
    ['named lists', { environments: [environment], widgets: [widget] }],
    ['a compiled default export', { default: { __esModule: true, default: [environment, widget] } }],
  ])('are found in %s', async (_shape, exports) => {
    const { environments, widgets } = await readExports(exports, 'file');
    expect(environments).toHaveLength(1);
    expect(environments[0]).toBe(environment);
    expect(widgets).toEqual([widget]);
  });

  it.each([
    [{ helper() {} }, 'it exports no environment'],
    [{ ...environment, name: 'My Clock' }, 'name: expected lower-case letters'],
    [
      { ...environment, commands: [{ ...command, effect: undefined }] },
      'commands[0].effect: expected one of',
    ],
    [{ ...environment, commands: [{ ...command, run: 'noon' }] }, 'commands[0].run: expected a function'],
    [{ ...environment, commands: [command, command] }, 'two are named "now"'],
    [{ ...widget, position: 'left' }, 'the widget "bell" needs mending:\n  - position'],
    [
      class {
        getCommands() {}
      },
      'its class has no handleCommand()',
    ],
  ])('are refused with the field at fault: %#', async (exported, problem) => {
    await expect(readExports({ default: exported }, 'file')).rejects.toThrow(problem);
  });
});

describe('a classic adapter', () => {
  async function adapt(handleCommand) {
    class Tides {
      getCommands() {
        return [
          { name: 'next <port>', description: 'The next tide', effect: 'read' },
          { name: 'subscribe', description: 'Get alerts' },
          { name: 'myPorts show', effect: 'read' },
          { name: 'myPorts clear' },
          { name: 'myPorts count', effect: 'read' },
          { name: 'help', description: 'Help' },
        ];
      }
      async handleCommand(...args) {
        return handleCommand(...args);
      }
    }
    return (await readExports({ default: { Tides } }, 'Tide Table')).environments[0];
  }
  const runNext = async (handle, history = []) =>
    (await adapt(handle)).commands[0].run({ text: 'a', flags: {}, unparsed: 'next "a" --b' }, { history });

  it('is named for its file, and is risky unless it says otherwise', async () => {
    const { name, commands } = await adapt();
    expect(name).toBe('tide-table');
    expect(commands.map(({ name, effect }) => `${name} ${effect}`)).toEqual([
      'next read',
      'subscribe risky',
      'myPorts risky',
      'help read',
    ]);
  });

  it.each([
    [[], 'input', 'Oslo'],
    [[{ name: '[city]' }], 'input', 'Oslo'],
    [[{ name: 'input <city>' }], undefined, 'input Oslo'],
  ])('that lists %j has the default action %s', async (entries, defaultAction, text) => {
    const plugin = { getCommands: () => entries, handleCommand: (content) => ({ content }) };
    const [environment] = (await readExports({ default: plugin }, 'weather')).environments;
    const { output } = await environment.commands[0].run({ text: 'Oslo', flags: {} }, { history: [] });
    expect([environment.defaultAction, output.text]).toEqual([defaultAction, text]);
  });

  it('gets the unparsed text and the messages, and may suggest commands', async () => {
    const handle = (text, [{ content }]) => ({
      title: text,
      content,
      suggestedCommands: ['subscribe', 'env list'],
    });
    expect(await runNext(handle, [{ role: 'user', content: 'Hello' }])).toEqual({
      output: { outside: 'tide-table', text: 'next "a" --b\nHello' },
      hints: ['tide-table subscribe', 'env list'],
    });
  });

  it.each([
    [{ error: 'No such port' }, 'No such port'],
    [{ error: new Error('No such port') }, 'No such port'],
    [undefined, 'no title, content or error'],
  ])('fails when it answers %p', async (reply, message) => {
    await expect(runNext(() => reply)).rejects.toMatchObject({
      name: 'CommandError',
      message: expect.stringContaining(message),
    });
  });
});
