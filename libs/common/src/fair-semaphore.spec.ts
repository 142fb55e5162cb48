import { setImmediate as settle } from 'node:timers/promises';
import { FairSemaphore } from './fair-semaphore';

/** Asks for a slot under each name's first letter. `held` has the release of each that got one, in order. */
async function ask(semaphore, names, held = new Map()) {
  for (const name of names) void semaphore.acquire(name[0]).then((release) => held.set(name, release));
  await settle();
  return held;
}

describe('a fair semaphore', () => {
  it('keeps the spare slots for keys that hold none', async () => {
    const held = await ask(new FairSemaphore(2, 1), ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']);
    expect([...held.keys()]).toEqual(['a1', 'a2', 'b1']);
  });

  it('lets keys take turns, each in its own order', async () => {
    const held = await ask(new FairSemaphore(1, 0), ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']);
    for (const release of held.values()) await settle(release());
    expect([...held.keys()]).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'a3']);
  });

  it('forgets a waiter that gave up, and frees the slot of a task that fails', async () => {
    const semaphore = new FairSemaphore(1, 0);
    const controller = new AbortController();
    const failing = semaphore.run('a', () => Promise.reject(new Error('broken')));
    const impatient = semaphore.acquire('b', controller.signal);
    controller.abort(new Error('gave up'));
    await Promise.all([
      expect(impatient).rejects.toThrow('gave up'),
      expect(failing).rejects.toThrow('broken'),
    ]);
    expect([...(await ask(semaphore, ['c1'])).keys()]).toEqual(['c1']);
  });
});
