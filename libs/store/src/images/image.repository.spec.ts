import { describeOnEachStore } from '@test/support/stores';

const image = { type: 'image/png', bytes: Buffer.from([0x89, 0, 0xff, 0x5c]) };
const nameIn = (url) => url.split('/').at(-1);

describeOnEachStore('images', (context) => {
  const add = (lifeMs) => context.store.images.add(image, 'https://world.example/os', Date.now() + lifeMs);

  it('keeps the exact bytes under a name that is new each time', async () => {
    const url = await add(60_000);
    expect(url).toMatch(/^https:\/\/world\.example\/os\/images\/[0-9a-f]{32}\.png$/);
    expect(await add(60_000)).not.toBe(url);
    const found = await context.store.images.find(nameIn(url));
    expect(found).toMatchObject({ url, type: 'image/png' });
    expect([...found.bytes]).toEqual([...image.bytes]);
  });

  it('hides expired pictures at once, and deletes only those', async () => {
    const { images } = context.store;
    const [expired, kept] = [await add(-1), await add(60_000)];
    expect(await images.find(nameIn(expired))).toBeUndefined();
    expect(await images.removeExpired()).toBe(1);
    expect(await images.find(nameIn(kept))).toBeDefined();
  });

  it('keeps a picture with a given id once, until the later time', async () => {
    const { images, storage } = context.store;
    const later = Date.now() + 60_000;
    const keep = (expiresAt) => images.add(image, 'http://a.example', expiresAt, 'scout', 'a'.repeat(40));
    const url = await keep(1);
    expect([await keep(later), await keep(later - 1)]).toEqual([url, url]);
    expect((await images.find(nameIn(url))).expiresAt).toBe(later);
    expect(await images.describe(nameIn(url))).toEqual({ url, type: 'image/png', size: 4 });
    expect(await storage.usedBy('no key', 'scout')).toBe(104);
  });

  it.each(['', '%', 'a\0b', `${'0'.repeat(32)}.png`])('finds nothing under %j', async (name) => {
    expect(await context.store.images.find(name)).toBeUndefined();
  });

  it('remembers the gateway that announced itself last', async () => {
    const { images } = context.store;
    expect(await images.gatewayUrl()).toBeUndefined();
    await images.announceGateway('http://one.example');
    await images.announceGateway('http://two.example');
    expect(await images.gatewayUrl()).toBe('http://two.example');
  });
});
