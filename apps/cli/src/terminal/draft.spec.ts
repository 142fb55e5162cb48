import { Draft } from './draft';

function commandsOf(input) {
  const draft = new Draft();
  return input.split('\n').flatMap((line) => draft.add(line) ?? []);
}

describe('Draft', () => {
  it.each([
    "exo create_note don't forget",
    'exo create_note a 5" nail',
    'exo create_note "closed \\" quote"',
    'exo create_note shift by <<EOF',
    `shell run grep ' "' notes.txt`,
    'shell run echo $((1 << 4))',
    'shell run cat <<< word',
    'shell run echo "a <<EOF"',
    'shell run echo \\\\',
    '```help```',
  ])('sends %j at once', (line) => {
    expect(commandsOf(`${line}\nhelp`)).toEqual([line, 'help']);
  });

  it.each([
    'exo create_note "one\n\ntwo"',
    'meme generate --image_desc="one\ntwo"',
    "shell run cat > a.txt <<'EOF'\nan \"open quote\n\nEOF",
    'shell run cat <<-END\n\ttext\n\tEND',
    'shell run ls \\\n  -la',
    '```sh\nshell run ls\npwd\n```',
  ])('gathers %j into one command', (command) => {
    expect(commandsOf(`${command}\nhelp`)).toEqual([command, 'help']);
  });

  it('turns a trailing backslash into a line break', () => {
    expect(commandsOf('exo notes \\\nenv list')).toEqual(['exo notes\nenv list']);
  });
});
