import { Logger } from '@nestjs/common';
import { Settings } from '@world/config';
import { VendorError } from '@world/llm';
import { CommandError } from '@world/sdk';
import { textOf } from '../support/text';
import { CommandRunner } from './command-runner';

const KEY = 'sk-0123456789abcdef';
const runner = new CommandRunner(new Settings({ OPENAI_API_KEY: KEY }));
Logger.overrideLogger(false);

async function run(run, { effect = 'read', ...spec } = {}) {
  const chunks = [];
  const controls = { signal: new AbortController().signal, emit: (chunk) => chunks.push(chunk) };
  const outcome = await runner.run(
    { name: 'act', effect, run, ...spec },
    { environment: 'lab', effect, input: {} },
    controls,
  );
  return { ...outcome, text: textOf(outcome.output), live: textOf(chunks) };
}

const throwing = (error) => jest.fn().mockRejectedValue(error);

describe('the command runner', () => {
  it('strikes a key out of output, errors and hints, wherever the pieces split it', async () => {
    for (let cut = 1; cut < KEY.length; cut++) {
      const outcome = await run((_input, { write }) => {
        write(`key ${KEY.slice(0, cut)}`);
        write(KEY.slice(cut));
        throw new CommandError(`Bad key ${KEY}.`, { hints: [KEY] });
      });
      expect(JSON.stringify(outcome)).not.toContain(KEY.slice(5));
      expect(outcome.text).toMatch(/^key \S{0,5}\[hidden\]\nError: Bad key \[hidden\]\.$/);
    }
  });

  it('does not hold back a word that merely ends as a key begins', async () => {
    expect((await run((_input, { write }) => write('tides'))).live).toBe('tides');
  });

  it('bounds output, and says so', async () => {
    const { text } = await run(() => 'x'.repeat(1_000_000));
    expect(text.slice(120_000)).toBe('\n[Output past 120000 characters was dropped.]');
  });

  it.each([
    ['a transient fault of a read', 'read', new VendorError('server', 'Down.'), 3, 'error'],
    ['a lasting fault', 'read', new VendorError('auth', 'Bad key.'), 1, 'error'],
    ['a long Retry-After', 'read', new VendorError('rate-limit', 'Wait.', 60_000), 1, 'error'],
    ['a write that was refused', 'write', new VendorError('rate-limit', 'Wait.'), 1, 'error'],
    ['a write that may have landed', 'risky', new VendorError('cut', 'Cut.'), 1, 'unknown'],
    ['a thrown string', 'read', 'oops', 1, 'error'],
  ])('tries as often as it should after %s', async (_name, effect, error, tries, status) => {
    const command = throwing(error);
    expect((await run(command, { effect })).status).toBe(status);
    expect(command).toHaveBeenCalledTimes(tries);
  });

  it('does not retry a read that has written something', async () => {
    const { text } = await run((_input, { write }) => {
      write('half');
      throw new VendorError('cut', 'Cut.');
    });
    expect(text).toBe('half\nError: Cut.');
  });

  it('gives up on a command that ignores its time limit', async () => {
    const outcome = await run(() => new Promise(() => {}), { effect: 'write', timeoutSeconds: 0.01 });
    expect(outcome).toMatchObject({ status: 'unknown', text: expect.stringContaining('timed out') });
  });

  it('names the setting of a command that is not set up, without running it', async () => {
    const command = jest.fn();
    expect((await run(command, { needs: 'LAB_KEY' })).text).toContain('LAB_KEY');
    expect(command).not.toHaveBeenCalled();
  });
});
