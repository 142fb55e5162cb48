import { CATALOGUE } from '@test/fixtures/catalogue';
import { Interpreter } from './interpreter';

const lab = {
  name: 'lab',
  commands: [{ name: 'call', summary: '', effect: 'read', otherFlags: 'accept' }],
};
const interpreter = new Interpreter([...CATALOGUE, lab]);
const read = (...argv) => interpreter.interpretWords(argv);

describe('the words of a program', () => {
  it.each([
    [[], 'os help', '', {}],
    [['-h'], 'os help', '', {}],
    [['help', 'search', 'files'], 'os help', 'search files', {}],
    [['help', 'twitter', 'post'], 'twitter help', 'post', {}],
    [['twitter'], 'twitter help', '', {}],
    [['twitter', 'post', 'Hi', '--help'], 'twitter help', 'post', {}],
    [['exo', 'gen', 'a', '&&', '"$B"', '|', 'c'], 'exo query', 'a && "$B" | c', {}],
    [['exo', 'create_note'], 'exo create_note', '', {}],
    [['exo', 'create_note', '-', '-5'], 'exo create_note', '- -5', {}],
    [['exo', 'create_note', '--- a heading'], 'exo create_note', '--- a heading', {}],
    [['exo', 'create_note', '--', '--help'], 'exo create_note', '--help', {}],
    [['exo', 'update_note', '3', 'a', 'b'], 'exo update_note', '3 a b', {}],
    [['twitter', 'post', '--reply_to 2 is torn'], 'twitter post', '--reply_to 2 is torn', {}],
    [['twitter', 'post', '--reply_to=4', 'Hi'], 'twitter post', 'Hi', { reply_to: '4' }],
    [
      ['file', 'write', 'a b', '--append', 'true', ' x'],
      'file write',
      'a b',
      { append: 'true', text: 'true  x' },
    ],
    [['file', 'write', 'a', ''], 'file write', 'a', { text: '' }],
    [['file', 'write', 'a'], 'file write', 'a', {}],
    [['file', 'edit', 'a', '--old', '--new', '--new=b c'], 'file edit', 'a', { old: '--new', new: 'b c' }],
    [['shell', 'run', '--timeout', '9', 'ls | wc'], 'shell run', 'ls | wc', { timeout: '9' }],
    [['shell', 'run', 'grep', '--help', "it's"], 'shell run', `grep --help 'it'\\''s'`, {}],
    [['lab', 'call', '--a', '1', '--b', '--c=x y'], 'lab call', '', { a: '1', b: 'true', c: 'x y' }],
  ])('reads %j', (argv, name, text, flags) => {
    const [environment, action] = name.split(' ');
    const typed = expect.any(String);
    expect(read(...argv)).toEqual({ command: { environment, action, text, flags, corrected: false, typed } });
  });

  it('hands a classic plugin its line', () => {
    const { command } = read('weather', 'forecast', 'New York', '--days', '3');
    expect(command.unparsed).toBe('forecast "New York" --days 3');
  });

  it('fills the command inside another', () => {
    expect(read('jobs', 'start', 'web', 'open', 'a.com', '--page', '2').command).toMatchObject({
      text: 'web open a.com --page 2',
      inner: { action: 'open', text: 'a.com', flags: { page: '2' } },
    });
  });

  it.each([
    ['twiter home', /Did you mean twitter/],
    ['Twitter home', /no environment "Twitter"/],
    ['twitter tweet Hi', /Usage: twitter post/],
    ['search kelp', /no action "kelp"/],
    ['twitter post Hi --private', /does not take "--private"/],
    ['twitter post Hi --reply_to', /needs one value/],
    ['web open a --page 1 --page 2', /given once/],
    ['twitter like 1 2', /more words/],
    ['twitter home now', /more words/],
    ['file write a b --text c', /given twice/],
    ['jobs start jobs start help', /cannot start/],
  ])('says what is wrong with %s', (line, problem) => {
    expect(read(...line.split(' '))).toEqual({ problem: expect.stringMatching(problem) });
  });
});
