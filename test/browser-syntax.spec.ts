import { Settings } from '@world/config';
import { builtInEnvironments } from '@world/environments';
import { formatLine, Interpreter } from '@world/interpreter';

const browser = builtInEnvironments(new Settings({}), { timeline: {} }).find(
  ({ name }) => name === 'browser',
);
const interpreter = new Interpreter([browser]);
const specOf = ({ action }) => browser.commands.find(({ name }) => name === action);

it.each([
  ['fill "First name" Ada Lovelace', 'First name', { text: 'Ada Lovelace' }],
  ['fill e3 ""', 'e3', { text: '' }],
  ['fill Password p@ss|wo&&rd>1', 'Password', { text: 'p@ss|wo&&rd>1' }],
  ['fill Password "--abc"', 'Password', { text: '--abc' }],
  ['fill Amount -5', 'Amount', { text: '-5' }],
  ['fill Note <<EOF\none\ntwo\nEOF', 'Note', { text: 'one\ntwo' }],
  ['select Country United Kingdom', 'Country', { option: 'United Kingdom' }],
  ['upload e4 "my file.csv"', 'e4', { path: 'my file.csv' }],
  ['click Sign in', 'Sign in', {}],
  ['click [e5]', '[e5]', {}],
  ['click Next >', 'Next >', {}],
  ['press Control+a', 'Control+a', {}],
])('reads browser %s, and its canonical line alike', (line, text, flags) => {
  const { commands } = interpreter.interpret(`browser ${line}`);
  expect(commands).toMatchObject([{ text, flags, corrected: false }]);
  const again = interpreter.interpret(formatLine(commands[0], specOf), { exact: true });
  expect(again.commands).toMatchObject([{ text, flags }]);
});

it.each([
  'browser fill e5 "Name" Ada',
  'browser fill Note use --force here',
  'close',
  'back',
  'open example.com',
])('runs nothing for %s', (line) => expect(interpreter.interpret(line).kind).not.toBe('commands'));
