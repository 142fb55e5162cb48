import { CATALOGUE } from '@test/fixtures/catalogue';
import { readCases } from '@test/support/labelled-cases';
import fc from 'fast-check';
import { Interpreter } from './interpreter';

const interpreter = new Interpreter(CATALOGUE);
const interpret = (message, options?) => interpreter.interpret(message, options);
const only = (message) => {
  const { commands } = interpret(message);
  expect(commands).toHaveLength(1);
  return commands[0];
};

describe('what counts as corrected', () => {
  it.each([
    '**Exo NOTES**',
    'exo gen: «a poem»',
    'meme_magic generate --image-desc=owl',
    'man twitter',
    'twitter',
    '{"name": "twitter_post", "arguments": {"text": "Hello"}}',
  ])('%s is only unwrapped', (message) => {
    expect(only(message).corrected).toBe(false);
  });

  it.each(['twiter mentions', 'mentions', 'search "kelp"', 'exo ask "why?"', 'exo notes --limit 5'])(
    '%s is a guess',
    (message) => {
      expect(only(`Let me see.\n\n${message}`)).toMatchObject({ corrected: true, typed: message });
    },
  );

  it('names the flags that it dropped', () => {
    expect(only('exo query "kites" --length=short -v')).toMatchObject({
      corrected: true,
      ignored: ['length', 'v'],
    });
  });
});

describe('offers', () => {
  it.each([
    ['twiter post Good morning', /never runs on a guess/, ['twitter post "Good morning"']],
    ['ls -la | head', /never runs on a guess/, ['shell run ls -la | head']],
    ['jobs start ls', /never runs on a guess/, ['jobs start shell run ls']],
    ['twitter post "Never leave the', /cut off/, ['twitter post "Never leave the"']],
    ['twitter post "Hi" --private', /does not take --private/, ['twitter post Hi']],
    ['twitter post "Hi" [--reply_to <id>]', /placeholder/, ['twitter post Hi']],
    ['twitter post "Type {name} there"', /placeholder/, ['twitter post """Type {name} there"""']],
    ['twitter post "[name] in $CITY"', /placeholder/, ['twitter post """[name] in $CITY"""']],
    ['Twitter post Hello all', /sentence/, ['twitter post "Hello all"']],
    [
      'jobs start twitter post Hello\nand more',
      /lines below/,
      ['jobs start twitter post "Hello\\nand more"', 'jobs start twitter post Hello'],
    ],
    [
      'twitter post Menu:\n- soup --reply_to 4',
      /lines below/,
      ['twitter post "Menu:\\n- soup" --reply_to 4'],
    ],
    ['twitter reply 1\nThanks for that', /lines below/, ['twitter reply 1 "Thanks for that"']],
    [
      'exo create_note To do:\n- exo delete_note 3',
      /lines below/,
      ['exo create_note "To do:\\n- exo delete_note 3"'],
    ],
    ['exo create_note "Ferry" "At nine"', /which part/, ['exo create_note "Ferry\\nAt nine"']],
    ['exo create_note --title Ferry --content At nine', /which part/, ['exo create_note "Ferry\\nAt nine"']],
    ['open src/app.py', /looks like a file/, ['file read src/app.py']],
    ['file write my notes.md "Hi"', /never runs on a guess/, ['file write "my notes.md" "Hi"']],
    ['file delete old notes.md', /never runs on a guess/, ['file delete "old notes.md"']],
    ['exo mentions', /exo has no action mentions/, ['twitter mentions']],
    [
      'exo search ferry',
      /exo has no action search/,
      ['exo notes ferry', 'web search ferry', 'twitter search ferry'],
    ],
    ['query "kelp"', /more than one/, ['exo query kelp', 'search query kelp']],
    ['files get_user 7', /more than one/, ['files getUser 7', 'files get-user 7']],
  ])('%s gets lines that run as they stand', (message, reason, lines) => {
    expect(interpret(message).offer).toMatchObject({ reason: expect.stringMatching(reason), lines });
    for (const line of lines) expect(only(line).corrected).toBe(false);
  });

  it.each([
    ['twitter like <id>', 'twitter like <id>'],
    ['twitter post "[your text here]"', 'twitter post <text>'],
    ['twitter post "Hi" --reply_to <id>', 'twitter post <text>'],
    ['twitter post {"text": "Half a', 'twitter post <text>'],
    ['twitter reply "3 ferries today"', 'twitter reply <id> <text>'],
    ['file write a.txt --overwrite "Hi"', 'file write <path> <text>'],
    ['file edit a.py --from "a" --into "b"', 'file edit <path> --old'],
    ['meme generate --loop', 'meme generate [text]'],
    ['shell run cd app\nNow the packages\nnpm ci', 'shell run\n```'],
  ])('answers %s with a form to fill in, and no line to send', (message, usage) => {
    expect(interpret(message).offer).toEqual({ reason: expect.stringContaining(`:\n${usage}`), lines: [] });
  });

  it('tells of the first command that it held back', () => {
    expect(interpret('twitter home && twitter tweet "Hi" && exo notes')).toMatchObject({
      commands: [{ action: 'home' }],
      withheld: { lines: ['twitter post Hi'] },
    });
    const ids = Array.from({ length: 100 }, (_, index) => index + 1);
    const { commands, withheld } = interpret(ids.map((id) => `twitter get ${id}`).join(' && '));
    expect([commands.length, withheld.lines]).toEqual([10, ['twitter get 11']]);
  });

  it.each(['web post https://example.com/form name=Ada', 'exo like 4021', 'web run ls'])(
    'offers nothing dangerous of another environment for %s',
    (message) => {
      expect(interpret(message)).toEqual({ kind: 'attempt', environment: message.split(' ')[0] });
    },
  );

  it.each(['--id 1 --text see you', '--text "see you" --id 1', '"see you" --reply_to 1', 'see you --to 1'])(
    'puts the id first in what it offers for twitter reply %s',
    (words) => {
      expect(interpret(`twitter reply ${words}`).offer.lines).toEqual(['twitter reply 1 "see you"']);
    },
  );

  it('offers a command that stands after prose, instead of dropping it', () => {
    expect(interpret('exo notes\nA fine list\ntwitter home').withheld.lines).toEqual(['twitter home']);
  });

  it.each([
    ['shell run ls\n\nThat lists them.', 'That lists them.'],
    ['exo create_note oil the hinge\nThat should do.', 'That should do.'],
    ['shell run ls\n\ntwitter home', undefined],
    ['exo create_note "Meeting"\nThe draft is due on Friday.', 'The draft is due on Friday.'],
    ['exo create_note "Meeting"\n\nThen the timeline:\ntwitter home', undefined],
  ])('says what it left out of %j', (message, unread) => {
    expect(interpret(message).commands[0].unread).toBe(unread);
  });

  it('does not offer a shell that is not there', () => {
    const withoutShell = new Interpreter(CATALOGUE.filter(({ name }) => name !== 'shell'));
    expect(withoutShell.interpret('ls -la')).toEqual({ kind: 'attempt' });
  });
});

describe('when nothing is found', () => {
  it.each([
    'twitter poke 4021',
    'twitter "good morning"',
    'frobnicate --all',
    'show me my latest mentions',
    'Could you check what people are saying about me?',
    'what is new on my timeline',
    'twitter show me who mentioned me',
    'twitter what did people say to me?',
    'I want to see my notes',
    '```\nlookup tides\n```',
    '{"tool": "timeline_reader", "count": 5}',
  ])('%s is an attempt', (message) => {
    expect(interpret(message).kind).toBe('attempt');
  });

  it('names the environment of an attempt', () => {
    expect(interpret('twitter poke 4021').environment).toBe('twitter');
  });

  const MENTIONS = [
    'pure_prose',
    'no_command',
    'negation',
    'quoted_example',
    'client_background_request',
    'comment',
  ];
  const cases = ['commands.jsonl', 'harder-commands.jsonl'].flatMap(readCases);
  // A few lower-case words, such as `go home`, may be either.
  const isPlainlyProse = ({ form, input }) =>
    [...MENTIONS, 'hypothetical', 'mention'].includes(form)
      ? !/^[a-z ]{1,16}$/.test(input)
      : form === 'sentence' && /^[A-Z]/.test(input);
  it.each(cases.filter(isPlainlyProse))('no model may be asked about $input', ({ input }) => {
    expect(interpret(input).kind).not.toBe('attempt');
  });
});

describe('kinds of text and flag', () => {
  it('returns a command that lacks its text', () => {
    expect(only('twitter post')).toMatchObject({ action: 'post', text: '' });
  });

  it('fills the command inside another', () => {
    expect(only('jobs start exo gen what is peat?')).toMatchObject({
      text: 'exo query "what is peat?"',
      inner: { action: 'query', text: 'what is peat?' },
    });
    expect(only('jobs start shell run a && twitter home').inner.text).toBe('a && twitter home');
    expect(only('jobs start "web open a.com --page 2"').inner.flags).toEqual({ page: '2' });
    expect(only('jobs start twiter home').corrected).toBe(true);
    expect(only('jobs start shell run git --help').inner.text).toBe('git --help');
    expect(interpret('jobs start jobs start help')).toEqual({ kind: 'attempt', environment: 'jobs' });
  });

  it.each([
    ['weather forecast "New York"  --days 3', 'forecast "New York"  --days 3'],
    ['weather alert --level=2 storm', 'alert --level=2 storm'],
    ['weather forcast Oslo && help', 'forecast Oslo'],
  ])('hands a classic plugin %s unparsed', (message, unparsed) => {
    expect(interpret(message).commands[0].unparsed).toBe(unparsed);
  });

  it.each([
    ['files read_text_file --line-numbers my notes.txt', 'my notes.txt', { lineNumbers: 'true' }],
    ['files read_text_file a.txt --lineNumbers false --head=2', 'a.txt', { lineNumbers: 'false', head: '2' }],
    ['files readTextFile --path a.txt', '', { path: 'a.txt' }],
    [`files edit_file --edits '{"a": "it's"}' --dry_run`, '', { edits: `{"a": "it's"}`, dryRun: 'true' }],
    ['files edit_file --edits ["a ] --b",\n "c"] --path x', '', { edits: '["a ] --b",\n "c"]', path: 'x' }],
    ['env set GREETING=good morning', 'GREETING good morning', {}],
  ])('reads %s', (message, text, flags) => {
    const command = only(message);
    expect([command.text, command.flags]).toEqual([text, flags]);
  });

  it('keeps apart names that differ only in spelling', () => {
    expect(['files getUser 1', 'files get-user 1'].map((line) => only(line).action)).toEqual([
      'getUser',
      'get-user',
    ]);
  });
});

describe('exact syntax', () => {
  it('takes clean commands, on lines or chained', () => {
    const { commands } = interpret('exo gen "a b" && twitter post Hi all --reply_to=1\nhelp exo', {
      exact: true,
    });
    expect(commands.map(({ action }) => action)).toEqual(['query', 'post', 'help']);
  });

  it.each([
    'twiter home',
    'Twitter home',
    '`twitter home`',
    '$ twitter home',
    'man exo',
    'mentions',
    'ls',
    'twitter home --limit 5',
    'twitter post Hi --reply-to 1',
    'Let me see.\ntwitter home',
    'twitter post Hello\nand more',
    'twitter post <text>',
    'shell run ls\n\nIf it is empty I could run `rm -r build`.',
  ])('runs nothing for %s', (message) => {
    expect(interpret(message, { exact: true }).commands).toBeUndefined();
  });
});

describe('any message', () => {
  const inputs = ['harder-commands.jsonl', 'files-and-pipes.jsonl']
    .flatMap(readCases)
    .map(({ input }) => input);
  const cutting = fc.tuple(fc.constantFrom(...inputs), fc.nat(40), fc.nat(120));
  const spliced = fc
    .array(cutting, { maxLength: 5 })
    .map((cuts) => cuts.map(([input, from, to]) => input.slice(from, to)).join(''));
  const message = fc.oneof(spliced, fc.string({ unit: 'binary' }), fc.json());

  it('is interpreted without a throw, and nothing dangerous runs on a guess', () => {
    const dangerous = CATALOGUE.flatMap(({ name, commands }) =>
      commands
        .filter((spec) => spec.effect === 'risky' || spec.text?.kind === 'verbatim')
        .map((spec) => `${name} ${spec.name}`),
    );
    const isSafe = (text, exact) => {
      const guesses = (interpret(text, { exact }).commands ?? []).filter(({ corrected }) => corrected);
      return guesses
        .map((command) => command.inner ?? command)
        .every((command) => !dangerous.includes(`${command.environment} ${command.action}`));
    };
    fc.assert(fc.property(message, fc.boolean(), isSafe), {
      seed: 3,
      numRuns: 5000,
    });
  });

  it.each(['[{"a":', '<cmd>', '`*', 'jobs start ', '> '])('survives 100,000 characters of %s', (unit) => {
    expect(interpret(unit.repeat(100_000 / unit.length)).commands).toBeUndefined();
  });

  it.each([
    ['exo notes | grep "', '\\"'],
    ['exo create_note x', ' && file list of it'],
    ['```\n', '```a\n'],
  ])('gets through %j followed by 100,000 characters of %j', (start, unit) => {
    expect(interpret(start + unit.repeat(100_000 / unit.length)).kind).toBeDefined();
  });
});
