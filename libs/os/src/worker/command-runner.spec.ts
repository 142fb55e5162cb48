import { Logger } from '@nestjs/common';
import { Settings } from '@world/config';
import { VendorError } from '@world/http';
import { contentOf } from '@world/jobs';
import { aside, CommandError, outside } from '@world/sdk';
import { render, textOf } from '../screen';
import { CommandRunner } from './command-runner';

const KEY = 'sk-0123456789abcdef';
const runner = new CommandRunner(new Settings({ OPENAI_API_KEY: KEY }), {
  isPlugin: (name) => name === 'lab',
});
Logger.overrideLogger(false);

async function run(run, { effect = 'read', environment = 'lab', ...spec } = {}) {
  const chunks = [];
  const controls = { signal: new AbortController().signal, emit: (chunk) => chunks.push(chunk) };
  const outcome = await runner.run(
    { name: 'act', effect, run, ...spec },
    { environment, effect, input: {} },
    controls,
  );
  return { ...outcome, text: textOf(render(outcome)), live: textOf(chunks) };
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

  it('streams the same pieces for a text that begins like a key as for any other', async () => {
    const lengthSentOf = async (text) => (await run((_input, { write }) => write(text))).live.length;
    expect(await lengthSentOf(KEY.slice(0, 12))).toBe(await lengthSentOf('sk-012345678'.replace('8', 'x')));
    expect(await lengthSentOf('low tides')).toBe(9);
  });

  it('hides a key that lies across the cut of a long message', async () => {
    const { text } = await run(throwing(new Error('x'.repeat(1965) + KEY + 'y'.repeat(100))));
    expect(text).toMatch(/x\[hidden\]y+…$/);
  });

  it("hides a key in a plugin's quick command, but gives an agent's own text back as it is", async () => {
    expect((await run(() => KEY, { quick: true })).text).toBe('[hidden]');
    expect((await run(() => KEY, { quick: true, environment: 'exo' })).text).toBe(KEY);
  });

  it('keeps the content apart from all that is said about it', async () => {
    const outcome = await run((_input, { write }) => {
      write([aside('Page 1 of 2'), outside('web', 'a,b')]);
      return { output: aside('More follows.'), exitCode: 0, notice: 'Nearly full.', hints: ['lab next'] };
    });
    expect(outcome).toMatchObject({ status: 'ok', exitCode: 0, hints: ['lab next'] });
    expect(contentOf(outcome)).toBe('a,b');
    expect(outcome.text).toBe('Page 1 of 2\na,b\nMore follows.\nExit code 0\nNearly full.');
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
