import { formatSize, within } from '@world/common';
import { createHash } from 'node:crypto';
import type { ElementHandle, FileChooser } from 'playwright-core';
import { scripts } from '../scripts';
import type { UploadFile } from '../types';
import { click } from './click';
import { type Details, refusal, type Step, type Target } from './plan';

/** Playwright takes only buffers that are smaller than 50 MB. */
export const MAX_UPLOAD_BYTES = 50 * 2 ** 20 - 1;
const CHOOSER_MS = 3000;

export async function planUpload(target: Target, { name, bytes }: UploadFile): Promise<Details> {
  if (bytes.length > MAX_UPLOAD_BYTES) {
    throw refusal(
      target,
      `The file is too large to upload: it must be under ${formatSize(MAX_UPLOAD_BYTES)}.`,
    );
  }
  const kind = await target.element.evaluate(scripts.inputKindOf);
  if (kind === 'folder') {
    throw refusal(target, 'That control takes a whole folder, which cannot be uploaded.');
  }
  const size = formatSize(bytes.length);
  return {
    done: `Put ${name} (${size}) in ${target.control.mark}.`,
    detail: `File: ${name}, ${size}, SHA-256 ${createHash('sha256').update(bytes).digest('hex')}`,
    async run(step) {
      const input = kind === 'file' ? target.element : await openChooser(target, step);
      step.send();
      // Playwright tells the type by the name when it is given none.
      await input.setInputFiles({ name, mimeType: '', buffer: bytes }, { signal: step.signal });
    },
  };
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
