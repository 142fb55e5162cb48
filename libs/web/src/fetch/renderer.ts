import type { Limits } from '../limits';
import type { Download } from './download.types';

/** Gives a page's HTML once its scripts have run. It applies the address guard itself. */
export interface Renderer {
  render(url: URL, limits: Limits): Promise<Download>;
}

/** A renderer's failure that the reader gets over, by showing what the page says without its scripts. */
export class NotRendered extends Error {
  override readonly name = 'NotRendered';
}
