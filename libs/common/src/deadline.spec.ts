import { sleep, withDeadline, within } from './deadline';
import { retry } from './retry';

const never = () => new Promise(() => {});
const limit = { timeoutMs: 100, late: () => new Error('late') };

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** How the promise has settled once all timers have run, and after how long. */
async function settled(promise) {
  const start = Date.now();
  const result = promise.catch((error) => error.message).then((value) => [value, Date.now() - start]);
  await jest.runAllTimersAsync();
  const [value, ms] = await result;
  // The fake clock spends a millisecond on each setImmediate.
  return [value, Math.floor(ms / 10) * 10];
}

describe('a deadline', () => {
  it('ends work that ignores it, and aborts its signal', async () => {
    let signal;
    expect(await settled(withDeadline(limit, (scope) => never((signal = scope.signal))))).toEqual([
      'late',
      100,
    ]);
    expect(signal.reason.message).toBe('late');
  });

  it('lets stopped work end by itself within the grace, and no later', async () => {
    const patient = { ...limit, graceMs: 50 };
    expect(await settled(withDeadline(patient, () => sleep(120).then(() => 'own')))).toEqual(['own', 120]);
    expect(await settled(withDeadline(patient, never))).toEqual(['late', 150]);
  });

  it("ends with the caller's reason, and starts nothing once that is given", async () => {
    const controller = new AbortController();
    const work = jest.fn(never);
    const running = withDeadline({ ...limit, signal: controller.signal }, work);
    controller.abort(new Error('cancelled'));
    await expect(running).rejects.toThrow('cancelled');
    await expect(withDeadline({ ...limit, signal: controller.signal }, work)).rejects.toThrow('cancelled');
    expect([work.mock.calls.length, jest.getTimerCount()]).toEqual([1, 0]);
  });

  it('takes a time beyond the longest timer for no limit', async () => {
    const work = () => sleep(1000).then(() => 'done');
    expect(await settled(withDeadline({ ...limit, timeoutMs: 2 ** 32 }, work))).toEqual(['done', 1000]);
  });

  it('gives nothing to a caller that can do without, but passes a failure on', async () => {
    expect(await settled(within(100, never()))).toEqual([undefined, 100]);
    expect(await within(100, never(), AbortSignal.abort())).toBeUndefined();
    await expect(within(100, Promise.reject(new Error('broken')))).rejects.toThrow('broken');
  });
});

it('retries for as long as it is given a wait', async () => {
  const call = jest.fn().mockRejectedValue(new Error('down'));
  const delayAfter = (_error, failures) => (failures < 3 ? failures * 100 : undefined);
  expect(await settled(retry(call, delayAfter))).toEqual(['down', 300]);
  expect(call).toHaveBeenCalledTimes(3);
});
