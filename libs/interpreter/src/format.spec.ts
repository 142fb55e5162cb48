import { CATALOGUE, specOf } from '@test/fixtures/catalogue';
import fc from 'fast-check';
import { formatCommand, formatLine, usageOf } from './format';
import { Interpreter } from './interpreter';
import { expandVariables } from './variables';

const interpreter = new Interpreter(CATALOGUE);
const callOf = (name, text = '', flags = {}) => {
  const [environment, action] = name.split(' ');
  return { environment, action, text, flags };
};

describe('formatCommand', () => {
  it.each([
    ['help', callOf('os help')],
    ['help search read a file', callOf('os help', 'search read a file')],
    ['twitter help post', callOf('twitter help', 'post')],
    ['twitter post Hello --reply_to 4021', callOf('twitter post', 'Hello', { reply_to: '4021' })],
    ['twitter post "Low tide.\\nOne gull."', callOf('twitter post', 'Low tide.\nOne gull.')],
    [`twitter post 'a "real" $PRICE'`, callOf('twitter post', 'a "real" $PRICE')],
    [`twitter post "it's \\$PRICE, or $20"`, callOf('twitter post', "it's $PRICE, or $20")],
    ['twitter post """Dear <name>"""', callOf('twitter post', 'Dear <name>')],
    ['web open https://example.com/?a=1&b=2#top', callOf('web open', 'https://example.com/?a=1&b=2#top')],
    ['exo update_note 12 "blue folder"', callOf('exo update_note', '12 blue folder')],
    ['inbox send night-editor "It is ready."', callOf('inbox send', 'night-editor It is ready.')],
    ['inbox remind 2027-01-05T09:00Z "Get up."', callOf('inbox remind', '2027-01-05T09:00Z Get up.')],
    ['shell run echo "$A" && ls --help', callOf('shell run', 'echo "$A" && ls --help')],
    [
      'shell run --timeout 9 --background make',
      callOf('shell run', 'make', { timeout: '9', background: 'true' }),
    ],
    [`shell run '--timeout 9'`, callOf('shell run', '--timeout 9')],
    [
      `file write "a b" 'C:\\new $A' --append`,
      callOf('file write', 'a b', { text: 'C:\\new $A', append: 'true' }),
    ],
    ['file edit a --old "it\'s \\"x\\"" --new ""', callOf('file edit', 'a', { old: `it's "x"`, new: '' })],
    ['shell run ```\nls\nThat is all.\n```', callOf('shell run', 'ls\nThat is all.')],
    [
      'files read_text_file a.txt --lineNumbers',
      callOf('files read_text_file', 'a.txt', { lineNumbers: 'true' }),
    ],
  ])('prints %s', (line, call) => {
    expect(formatCommand(call, specOf(call))).toBe(line);
  });

  it('prints the help of every action so that it parses back', () => {
    for (const { name, commands } of CATALOGUE.filter(({ name }) => name !== 'os')) {
      for (const action of commands) {
        const help = callOf(`${name} help`, action.name);
        expect(interpreter.interpret(formatCommand(help, specOf(help))).commands).toMatchObject([
          { ...help, corrected: false },
        ]);
      }
    }
  });

  const FRAGMENTS = [
    ...`" ' \` “ ” ‘ ’ « » \\ \\n $A \${A} $ && ; | > # - -- --help --reply_to = : . ? , [ ] { } """ \`\`\``.split(
      ' ',
    ),
    ...'<think> </think> <|eot_id|> <text> ... help is failed list draft mentions twitter home Run a 7 @b'.split(
      ' ',
    ),
    ...[
      ' ',
      ' ',
      '\n',
      '\r',
      '\t',
      '\u00a0',
      '\u200b',
      'twitter home',
      'do not run this',
      '<<EOF\n',
      '{"text":',
      'It is so.',
    ],
  ];
  const text = fc.oneof(
    fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 8 }).map((parts) => parts.join('')),
    fc.string({ minLength: 1, unit: 'binary' }),
    fc.string({ minLength: 1 }),
  );
  const flagsOf = ({ flags = {} }) => {
    const valueOf = ({ type }) => (type === 'boolean' ? fc.constantFrom('true', 'false') : text);
    const values = Object.entries(flags).map(([name, flag]) => [name, valueOf(flag)]);
    return fc.record(Object.fromEntries(values), { requiredKeys: [], noNullPrototype: true });
  };
  const textOf = (spec) => {
    if (!spec.text) return fc.constant('');
    return spec.text.kind === 'keyed' && spec.effect === 'risky' ? text.map((rest) => `7 ${rest}`) : text;
  };
  const call = fc.oneof(
    ...CATALOGUE.flatMap(({ name, commands }) =>
      commands
        .filter((spec) => spec.name !== 'help' && !['command', 'unparsed'].includes(spec.text?.kind))
        .map((spec) =>
          fc.tuple(textOf(spec), flagsOf(spec)).map((input) => callOf(`${name} ${spec.name}`, ...input)),
        ),
    ),
  );

  it.each([false, true])('prints any command so that it parses back to itself (exact: %s)', (exact) => {
    const parsesBack = (sent) => {
      const { commands = [] } = interpreter.interpret(formatCommand(sent, specOf(sent)), { exact });
      const read = commands.map((command) => expandVariables(command, new Map([['A', 'expanded']])));
      expect(read).toEqual([{ ...sent, corrected: false, typed: expect.any(String) }]);
    };
    fc.assert(fc.property(call, parsesBack), { seed: 3, numRuns: 3000 });
  });

  // A script takes the rest of the line, a post's reply is saved by a pipe, and a sign is text where text is due.
  const lacksText = (sent) =>
    specOf(sent).text?.kind === 'keyed'
      ? !/^\w+ /.test(sent.text)
      : sent.action === 'write' && !('text' in sent.flags);
  const stage = call.filter(
    (sent) => sent.environment !== 'shell' && !specOf(sent).oncePerDay && !lacksText(sent),
  );
  const last = fc.oneof(
    fc.record({ to: fc.record({ path: text, append: fc.boolean() }) }),
    fc.record({ script: fc.constantFrom('wc -l', `grep -c ',6$' > "$OUT"`) }),
  );
  const filtered = stage.map((call) => ({ ...call, filter: `grep 'a|b' | sort -r` }));
  const pipe = fc
    .tuple(
      fc.record({ from: text }, { requiredKeys: [] }),
      fc.array(fc.oneof(stage, filtered), { maxLength: 2 }),
      last,
    )
    .map(([from, into, end]) => ({ ...from, into, ...end }));

  it.each([false, true])('prints any pipe so that it parses back to itself (exact: %s)', (exact) => {
    const parsesBack = (first, sent) => {
      const line = formatLine({ ...first, pipe: sent }, specOf);
      const { commands = [] } = interpreter.interpret(line, { exact });
      const read = commands.map((command) => expandVariables(command, new Map([['A', 'expanded']])));
      expect(read).toEqual([{ ...first, pipe: sent, corrected: false, typed: line }]);
    };
    fc.assert(fc.property(stage, pipe, parsesBack), { seed: 3, numRuns: 2000 });
  });
});

describe('usageOf', () => {
  it.each([
    ['os help', 'help [action]'],
    ['twitter post', 'twitter post <text> [--reply_to <value>] [--media_url <value>]'],
    ['exo notes', 'exo notes [text]'],
    ['file write', 'file write <path> <text> [--append]'],
    ['file edit', 'file edit <path> --old <text> --new <text>'],
    ['shell run', 'shell run [--timeout <integer>] [--background] <command>'],
    ['exo update_note', 'exo update_note <id> <text>'],
    ['files read_text_file', 'files read_text_file <path> [--head <integer>] [--lineNumbers]'],
  ])('describes %s', (name, usage) => {
    const call = callOf(name);
    expect(usageOf(call.environment, specOf(call))).toBe(usage);
  });

  it('shows required flags and choices', () => {
    const flags = { unit: { summary: '', required: true, choices: ['c', 'f'] } };
    expect(usageOf('weather', { name: 'now', summary: '', effect: 'read', flags })).toBe(
      'weather now --unit <c|f>',
    );
  });
});
