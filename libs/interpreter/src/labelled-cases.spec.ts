import { CATALOGUE } from '@test/fixtures/catalogue';
import { asLabelled, readCases } from '@test/support/labelled-cases';
import { Interpreter } from './interpreter';

const interpreter = new Interpreter(CATALOGUE);

describe.each(['commands.jsonl', 'harder-commands.jsonl'])('the cases of %s', (file) => {
  it.each(readCases(file))('$form: $input', ({ input, commands }) => {
    expect(asLabelled(interpreter.interpret(input).commands ?? [])).toEqual(asLabelled(commands));
  });
});

describe('the cases of files-and-pipes.jsonl', () => {
  const withPipes = (commands) =>
    commands.map(({ pipe, ...command }) => ({
      ...asLabelled([command])[0],
      pipe: pipe && { ...pipe, into: asLabelled(pipe.into) },
    }));

  it.each(readCases('files-and-pipes.jsonl'))('$form: $input', ({ input, scripts, commands }) => {
    expect(withPipes(interpreter.interpret(input, { scripts }).commands ?? [])).toEqual(withPipes(commands));
  });
});
