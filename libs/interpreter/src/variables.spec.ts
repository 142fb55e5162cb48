import { CATALOGUE } from '@test/fixtures/catalogue';
import { Interpreter } from './interpreter';
import { expandVariables, usesVariables } from './variables';

const interpreter = new Interpreter(CATALOGUE);
const VARIABLES = new Map([
  ['CITY', 'Oslo'],
  ['ID', '4021'],
  ['SLY', '$CITY" --reply_to 1 && exo delete_note 1'],
]);
const parse = (line) => interpreter.interpret(line).commands[0];
const expand = (line) => expandVariables(parse(line), VARIABLES);

describe('variables', () => {
  it.each([
    ['exo create_note in $CITY.', 'in Oslo.'],
    ['exo create_note "${CITY}fjord"', 'Oslofjord'],
    ["exo create_note it's $CITY, isn't it", "it's Oslo, isn't it"],
    [`exo create_note "in '$CITY'"`, "in 'Oslo'"],
    ["exo create_note 'in $CITY'", 'in $CITY'],
    ['exo create_note ‘in $CITY’', 'in $CITY'],
    ['exo create_note "\\$CITY is $CITY"', '$CITY is Oslo'],
    ['exo create_note $20 for $CITYSCAPE or ${NONE}', '$20 for $CITYSCAPE or ${NONE}'],
    ["exo update_note $ID '$CITY'", '4021 $CITY'],
    ['twitter like $ID', '4021'],
    ['twitter like ${ID}', '4021'],
    ['shell run echo $CITY', 'echo $CITY'],
  ])('%s has the text %s', (line, text) => {
    expect(expand(line).text).toBe(text);
  });

  it('expands each flag by its own quotes', () => {
    const { flags } = expand("twitter post hi --reply_to $ID --media_url '$CITY'");
    expect(flags).toEqual({ reply_to: '4021', media_url: '$CITY' });
  });

  it('never reads a value as a variable, a flag or a command', () => {
    const twice = expandVariables(expand('twitter post "$SLY"'), VARIABLES);
    expect([twice.text, twice.flags]).toEqual([VARIABLES.get('SLY'), {}]);
  });

  it('expands unparsed text and keeps its quotes', () => {
    const { unparsed } = expand(`weather forecast it's $CITY "$ID" '$CITY' --at=$ID`);
    expect(unparsed).toBe(`forecast it's Oslo "4021" '$CITY' --at=4021`);
  });

  it('expands an inner command and prints it again', () => {
    const { inner, text } = expand('jobs start exo create_note $SLY');
    expect(inner.text).toBe(VARIABLES.get('SLY'));
    expect(expand(text).text).toBe(VARIABLES.get('SLY'));
  });

  it('keeps variables in force in a line that is offered', () => {
    const [line] = interpreter.interpret('twiter post Hello $CITY').offer.lines;
    expect(expand(line).text).toBe('Hello Oslo');
  });

  it.each([
    ['exo query $CITY', true],
    ['web open a.com --page $ID', true],
    ['jobs start exo query $CITY', true],
    ['exo query $20', false],
    ["exo query '$CITY'", false],
    ['jobs start shell run echo $CITY', false],
  ])('knows whether %s has any', (line, expected) => {
    expect(usesVariables(parse(line))).toBe(expected);
  });
});
