import { Settings } from '@world/config';
import { expandVariables, Interpreter } from '@world/interpreter';
import fc from 'fast-check';
import { quote, quoteWord } from '../libs/environments/src/quote';
import { createTwitter } from '../libs/environments/src/twitter/twitter.environment';

const PIECES = [
  ...[
    '"',
    '"""',
    "'",
    '“',
    '”',
    '`',
    '```',
    '\\',
    '\\n',
    '\n',
    '\r',
    ' ',
    '&&',
    ';',
    '#',
    '$HOME',
    '${HOME}',
    '$5',
  ],
  ...['--reply_to 1', '--help', 'twitter follow ada', '<think>', '</think>', '<name>', '[link]', '{text}'],
  ...['TODO', '...', 'tweet_id', 'Your text here', 'help', 'is', 'owl', '😀'],
];

describe('text that an environment quotes in a hint', () => {
  const interpreter = new Interpreter([createTwitter(new Settings({}), {})]);
  const pieces = fc.array(fc.constantFrom(...PIECES), { minLength: 1 }).map((parts) => parts.join(''));
  const texts = fc.oneof(pieces, fc.string({ unit: 'binary' })).filter((text) => text.trim() !== '');

  it('is read back exactly, as one command', () => {
    const property = fc.property(texts, fc.webUrl({ withQueryParameters: true }), (text, url) => {
      const { commands } = interpreter.interpret(`twitter post ${quote(text)} --media_url ${quoteWord(url)}`);
      const expanded = commands?.map((command) => expandVariables(command, new Map([['HOME', 'expanded']])));
      expect(expanded).toMatchObject([{ action: 'post', text, flags: { media_url: url } }]);
    });
    fc.assert(property, { seed: 4, numRuns: 2000 });
  });
});
