import { CATALOGUE } from '@test/fixtures/catalogue';
import { asLabelled, readCases } from '@test/support/labelled-cases';
import { Interpreter } from './interpreter';

const interpreter = new Interpreter(CATALOGUE);

describe.each(['commands.jsonl', 'harder-commands.jsonl'])('the cases of %s', (file) => {
  it.each(readCases(file))('$form: $input', ({ input, commands }) => {
    expect(asLabelled(interpreter.interpret(input).commands ?? [])).toEqual(asLabelled(commands));
  });
});
