import { joinWords } from './join-words';

describe('joinWords', () => {
  it.each([
    [['exo create_note "a b"'], 'exo create_note "a b"'],
    [['shell', 'run', 'ls', '-la'], 'shell run ls -la'],
    [['shell', 'run', 'awk', '{print $1}', 'a.txt'], "shell run awk '{print $1}' a.txt"],
    [['shell', 'run', 'printf', ''], "shell run printf ''"],
    [['meme', 'generate', '--image_desc=a cat'], "meme generate --image_desc='a cat'"],
    [['exo', 'create_note', `it's "fine"`], String.raw`exo create_note "it's \"fine\""`],
  ])('joins %j', (words, line) => {
    expect(joinWords(words)).toBe(line);
  });
});
