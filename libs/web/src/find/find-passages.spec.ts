import fc from 'fast-check';
import { paginate } from '../paginate';
import { findPassages } from './find-passages';
import { passagesOf } from './passages';

const filler = (
  count,
  sentence = 'The ferry leaves at dawn, and ties up by the old mill before the market opens.',
) => `${sentence} ${sentence} ${sentence} ${sentence}\n\n`.repeat(count);
const among = (...parts) => filler(30) + parts.map((part) => `${part}\n\n${filler(30)}`).join('');
const find = (text, words) => findPassages({ text, isMarkdown: true }, words);
const best = async (text, words) => (await find(text, words)).text.split('\n\n[page ')[0];

it.each([
  ['max wal size', 'Raise `max_wal_size` first.'],
  ['max_wal_size', 'Raise the max WAL size first.'],
  ['read file sync', 'Call fs.readFileSync here.'],
  ['XMLHttpRequest', 'Send an XML HTTP request.'],
  ['remove prefix', 'Call removeprefix here.'],
  ['timeout', 'Requests time out here.'],
  ['cafe creme', 'Un Café crème coûte trois euros.'],
  ['When are the tickets refunded?', 'We refund a ticket within a week.'],
  ['config', 'The configuration is read once.'],
  ['->>', 'Use ->> for text.'],
  ['a || b', '| `a \\|\\| b` | joins |'],
  ['末班船几点', '码头的末班船在晚上十点开出。'],
  ['駐車場の料金はいくらですか', '港の駐車場は一日の料金が五百円です。'],
  ['猫', '船には猫がいます。'],
  ['주차장', '주차장은 무료입니다.'],
  ['ที่จอดรถ', 'ท่าเรือมีที่จอดรถฟรี'],
])('finds by "%s": %s', async (words, fact) => {
  expect(await best(among(fact), words)).toContain(fact);
});

it('labels a passage with its page and headings, within the length', async () => {
  const text = `# Guide\n\n${filler(40)}## Fares\n\n### Dogs\n\n### Note\n\nA spaniel pays half.\n\n${filler(40)}`;
  const found = await find(text, 'spaniel ferry');
  expect(found.text).toMatch(/^\[page 2\] Fares > Dogs\n/);
  expect(paginate(text)[found.pages[0] - 1]).toContain('spaniel');
  expect(found.text.length).toBeLessThanOrEqual(2500);
});

it('puts a definition above mentions, and above a longer name', async () => {
  const text = among(
    'See `wal_size`, since `wal_size` matters.',
    '`max_wal_size` (`integer`)\n\nThe most wal size.',
    '`wal_size` (`integer`)\n\nThe usual amount.',
  );
  for (const words of ['wal_size', 'wal size']) {
    expect(await best(text, words)).toContain('The usual amount.');
  }
});

it('tells options apart by their case', async () => {
  const text = among('`-t`\n`--table`\n: Takes it.', '`-T`\n`--skip`\n: Leaves it.');
  expect([await best(text, '-T'), await best(text, '-t')]).toEqual([
    expect.stringContaining('Leaves it.'),
    expect.stringContaining('Takes it.'),
  ]);
});

it('keeps a term with a late part of its description', async () => {
  const text = `\`berth\`\n\n${filler(5)}It defaults to the quay.\n\n\`rope\`\n\nIt defaults to hemp.`;
  expect((await find(text, 'berth default')).text).toMatch(/`berth` …\nIt defaults to the quay\./);
});

it('keeps a term with its description when a page ends between them', async () => {
  const text = `${'a'.repeat(7980)}.\n\n\`berth\`\n\nWhere a boat lies at night.`;
  expect((await find(text, 'berth')).text).toContain('[page 2]\n`berth` …\nWhere a boat lies');
});

it('shows a row with its header, however far above that is', async () => {
  const rows = Array.from({ length: 2000 }, (_, index) => `| pier${index} | ${index}p |\n`).join('');
  expect(await best(`| Stop | Fare |\n| --- | --- |\n${rows}`, 'pier1999')).toBe(
    '[page 5]\n| Stop | Fare |\n| --- | --- |\n| pier1999 | 1999p |',
  );
});

it('does the same for CSV', async () => {
  const { text } = await findPassages({ text: 'stop,fare\nmill,2\nquay,3\nweir,4\n' }, 'quay');
  expect(text).toBe('[page 1]\nstop,fare\nquay,3');
});

it('fences a piece of long code, whose comments are no headings', async () => {
  const code = '# a comment\nstep()\n'.repeat(200);
  const shown = await best(`# Setup\n\n\`\`\`sh\n${code}moor --tight\n${code}\`\`\`\n`, 'moor');
  expect(shown).toMatch(/^\[page 1\] Setup\n```sh\n[^`]*moor --tight[^`]*\n```$/);
});

it('neither searches nor shows addresses, but for a link that was asked for', async () => {
  const text = 'See the [tide table](https://a.example/harbour_(north)) and the [map](https://a.example/m).';
  expect((await find(text, 'harbour')).text).toBe('');
  expect(await best(text, 'map')).toBe('[page 1]\nSee the tide table and the [map](https://a.example/m).');
});

it('finds a record in JSON on one huge line, and lets other work run meanwhile', async () => {
  const records = Array.from({ length: 20_000 }, (_, id) => ({
    id,
    name: id === 12_345 ? 'Osprey' : 'Tern',
  }));
  let turns = 0;
  const count = () => (turns++, (next = setImmediate(count)));
  let next = setImmediate(count);
  const { text } = await findPassages({ text: JSON.stringify(records) }, 'osprey');
  clearImmediate(next);
  expect(text).toContain('{"id":12345,"name":"Osprey"}');
  expect(text.length).toBeLessThanOrEqual(2500);
  expect(turns).toBeGreaterThan(50);
});

it('keeps an early match through the rounds of a very long text', async () => {
  const text = `| osprey nest |\n${'| a nest |\n'.repeat(9000)}`;
  expect(await best(text, 'osprey nest')).toMatch(/^\[page 1\]\n\| osprey nest/);
});

it('names the words that are missing, and takes no common word for a match', async () => {
  expect(await find(filler(3), 'where is the zeppelin')).toMatchObject({ text: '', missing: ['zeppelin'] });
  expect(await find(filler(3), 'ferry zeppelin')).toMatchObject({ coverage: 0.5, missing: ['zeppelin'] });
});

it('does not name as missing the pair of characters between two words', async () => {
  expect((await find('逾期罚款为每天五角。', '罚款多少')).missing).toEqual(['多少']);
});

it('stops when it is cancelled', () =>
  expect(findPassages({ text: 'a' }, 'a', { signal: AbortSignal.abort(new Error('Left')) })).rejects.toThrow(
    'Left',
  ));

it('leaves no word out of its passages, and takes any query', () => {
  const unit = fc.constantFrom(
    'word',
    'word. '.repeat(300),
    '\n',
    '\n\n',
    '# ',
    '```\n',
    '| ',
    '| --- |\n',
    '`t`',
    '(',
    '*',
  );
  const text = fc.string({ unit, maxLength: 40, size: 'max' });
  const holds = async (text, query) => {
    let count = 0;
    const headings = new Set();
    for await (const passages of passagesOf({ text, isMarkdown: true })) {
      for (const passage of passages) {
        expect(text.startsWith(passage.text, passage.start)).toBe(true);
        count += passage.text.split('word').length - 1;
        passage.headings.forEach((heading) => headings.add(heading));
      }
    }
    for (const { title } of headings) count += title.split('word').length - 1;
    expect(count).toBe(text.split('word').length - 1);
    expect((await find(text, `word ${query}`)).text.length).toBeLessThan(3000);
  };
  return fc.assert(fc.asyncProperty(text, fc.string(), holds), { seed: 1 });
});
