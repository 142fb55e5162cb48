import { writeFiles } from '@test/support/files';
import { makeTempDir, removeDir } from '@test/support/temp';
import { MB } from '@world/common';
import { randomBytes } from 'node:crypto';
import { linkSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { readdir, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { Quota } from './quota';

// The real volume's free space changes with whatever else is running.
jest.mock('node:fs/promises', () => {
  const real = jest.requireActual('node:fs/promises');
  return { ...real, statfs: jest.fn(), readdir: jest.fn(real.readdir) };
});
const setFreeMb = (bfree) => statfs.mockResolvedValue({ bfree, bsize: MB });
const emptyFiles = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, '']));

let dir;
beforeEach(() => {
  dir = makeTempDir();
  setFreeMb(100);
});
afterEach(() => removeDir(dir));

it('counts a large workspace again only when it could have become full', async () => {
  const quota = new Quota(2);
  const whyFull = () => quota.whyFull(dir, { afterCommand: true });
  writeFiles(dir, emptyFiles(100));
  await whyFull();
  readdir.mockClear();
  setFreeMb(99);
  expect(await whyFull()).toBeUndefined();
  expect(readdir).not.toHaveBeenCalled();

  writeFiles(dir, { big: randomBytes(2 * MB) });
  setFreeMb(98);
  expect(await whyFull()).toContain('3 MB, over its limit of 2 MB');
  rmSync(join(dir, 'big'));
  expect(await whyFull()).toBeUndefined();
});

it('counts empty files, a hard link once, and nothing behind a symbolic link', async () => {
  writeFiles(dir, { 'outside/big': randomBytes(2 * MB), 'inside/file': randomBytes(0.75 * MB) });
  const inside = join(dir, 'inside');
  symlinkSync('../outside', join(inside, 'link'));
  linkSync(join(inside, 'file'), join(inside, 'again'));
  expect(await new Quota(1).whyFull(inside)).toBeUndefined();
  writeFiles(inside, emptyFiles(100));
  expect(await new Quota(1).whyFull(inside)).toContain('is full');
});

it('takes a workspace that it cannot count as full', async () => {
  mkdirSync(join(dir, 'd/'.repeat(120)), { recursive: true });
  expect(await new Quota(100).whyFull(dir)).toContain('counts as full');
});
