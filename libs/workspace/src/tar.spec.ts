import { buffer, text } from 'node:stream/consumers';
import { jsonLines, packTar, textEntry, unpackTar } from './tar';

describe('a tar', () => {
  it('holds a long list in several files, with every line', async () => {
    const values = [1, 2, 3].map((id) => ({ id, text: 'x'.repeat(2 ** 21) }));
    const found = {};
    for await (const { name, bytes } of unpackTar(packTar(jsonLines('notes', values)))) {
      found[name] = (await text(bytes)).match(/(?<="id":)\d/g);
    }
    expect(found).toEqual({ 'notes.jsonl': ['1', '2'], 'notes.2.jsonl': ['3'] });
  });

  it('fails with the cause if an entry does', async () => {
    async function* broken() {
      yield Buffer.from('a');
      throw new Error('The disk is gone.');
    }
    const entries = [textEntry('a', 'a'), { name: 'b', size: 2, bytes: broken() }];
    await expect(buffer(packTar(entries))).rejects.toThrow('The disk is gone.');
  });

  it('lets go of its source when its reader leaves', async () => {
    let isClosed = false;
    async function* endless() {
      try {
        for (;;) yield textEntry('a', String(Math.random()).repeat(100));
      } finally {
        isClosed = true;
      }
    }
    const archive = packTar(endless(), 0);
    await archive.next();
    await archive.return();
    expect(isClosed).toBe(true);
  });
});
