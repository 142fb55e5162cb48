import { describeOnEachStore } from '@test/support/stores';
import { randomBytes, randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { BlobGoneError } from './blob.repository';

const CHUNK = 256 * 1024;

describeOnEachStore('blobs', (context) => {
  let agentId, blobs;
  beforeEach(() => ([agentId, blobs] = [randomUUID(), context.store.blobs]));

  const add = (source, more) => blobs.add(source, { agentId, expiresAt: Date.now() + 60_000, ...more });
  const used = () => context.store.storage.usedBy('no key', agentId);
  const chunkCount = async () =>
    (await context.store.db.selectFrom('blob_chunks').select('position').execute()).length;

  it.each([0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 3 * CHUNK + 7])('gives back %i bytes exactly', async (size) => {
    const bytes = randomBytes(size);
    const blob = await add([bytes.subarray(0, 5), Buffer.alloc(0), bytes.subarray(5)]);
    expect(blob).toEqual({ id: expect.stringMatching(/^[0-9a-f]{32}$/), size });
    expect((await buffer(blobs.read(blob))).equals(bytes)).toBe(true);
  });

  it('takes a source that fills one buffer again and again', async () => {
    function* refilled() {
      const piece = Buffer.alloc(2);
      for (const letter of 'abc') yield piece.fill(letter);
    }
    expect(String(await buffer(blobs.read(await add(refilled()))))).toBe('aabbcc');
  });

  it("counts towards its agent's storage until it is removed, however often", async () => {
    const before = await chunkCount();
    const blob = await add(Array(33).fill(Buffer.alloc(CHUNK)));
    expect(await used()).toBe(blob.size + 100);
    await Promise.all([blobs.remove(blob.id), blobs.remove(blob.id)]);
    expect([await used(), await chunkCount()]).toEqual([0, before]);
  });

  it('keeps nothing of a source that fails', async () => {
    function* failing() {
      yield Buffer.alloc(2 * CHUNK);
      throw new Error('broken');
    }
    const before = await chunkCount();
    await expect(add(failing())).rejects.toThrow('broken');
    expect([await used(), await chunkCount()]).toEqual([0, before]);
  });

  it('fails a reader whose blob is removed meanwhile', async () => {
    const blob = await add([Buffer.alloc(2 * CHUNK)]);
    const reading = blobs.read(blob);
    await reading.next();
    await blobs.remove(blob.id);
    await expect(reading.next()).rejects.toThrow(BlobGoneError);
  });

  it('finds only what is shared and has not expired, and deletes only what has', async () => {
    const bytes = [Buffer.from('tide')];
    const [hidden, shared] = [await add(bytes), await add(bytes, { sharedAs: 'a.txt' })];
    const expired = await add(bytes, { sharedAs: 'b.txt', expiresAt: Date.now() - 1 });
    expect(await blobs.findShared(shared.id)).toMatchObject({ ...shared, name: 'a.txt' });
    expect(await blobs.findShared(hidden.id)).toBeUndefined();
    expect(await blobs.findShared(expired.id)).toBeUndefined();
    await blobs.removeExpired();
    await expect(buffer(blobs.read(expired))).rejects.toThrow(BlobGoneError);
    expect(await used()).toBe(2 * 104);
  });
});
