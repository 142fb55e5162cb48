import { formatSize, MB, within } from '@world/common';
import { hash } from 'node:crypto';
import type { ElementHandle, FileChooser } from 'playwright-core';
import { scripts } from '../../scripts';
import type { UploadFile } from '../types';
import { click } from './click';
import { type Details, refusal, type Step, type Target } from './plan';

export const MAX_UPLOAD_BYTES = 50 * MB;
const PART_BYTES = MB;
const CHOOSER_MS = 3000;

export async function planUpload(target: Target, { name, bytes }: UploadFile): Promise<Details> {
  if (bytes.length > MAX_UPLOAD_BYTES) {
    throw refusal(target, `The file is too large to upload: the limit is ${formatSize(MAX_UPLOAD_BYTES)}.`);
  }
  const kind = await target.element.evaluate(scripts.inputKindOf);
  if (kind === 'folder') {
    throw refusal(target, 'That control takes a whole folder, which cannot be uploaded.');
  }
  const size = formatSize(bytes.length);
  return {
    done: `Put ${name} (${size}) in ${target.control.name}.`,
    detail: `File: ${name}, ${size}, SHA-256 ${hash('sha256', bytes)}`,
    async run(step) {
      const input = kind === 'file' ? target.element : await openChooser(target, step);
      await putFile(input, { name, bytes }, step);
    },
  };
}

/** In parts, since Playwright's own way stalls the page for so long over a large file that it seems to hang. */
async function putFile(input: ElementHandle, { name, bytes }: UploadFile, step: Step): Promise<void> {
  const receiver = await input.evaluateHandle(scripts.receiveFile);
  for (let start = 0; start < bytes.length; start += PART_BYTES) {
    step.signal.throwIfAborted();
    await receiver.evaluate(
      (file, part) => file.add(part),
      bytes.toString('base64', start, start + PART_BYTES),
    );
  }
  const type = (await import('mime-types')).lookup(name) || 'application/octet-stream';
  step.send();
  await receiver.evaluate((file, given) => file.put(given.name, given.type), { name, type });
}

async function openChooser(target: Target, step: Step): Promise<ElementHandle> {
  let onChooser!: (chooser: FileChooser) => void;
  const opening = new Promise<FileChooser>((resolve) => (onChooser = resolve));
  target.page.on('filechooser', onChooser);
  try {
    await click(target, step);
    const chooser = await within(CHOOSER_MS, opening, step.signal);
    if (chooser) return chooser.element();
    throw refusal(target, 'The control was clicked, but it asked for no file, so nothing was uploaded.');
  } finally {
    target.page.off('filechooser', onChooser);
  }
}
