import type { Settings } from '@world/config';
import { CommandError, type Parts } from '@world/sdk';
import { NotRendered, type Renderer } from '@world/web';
import { RENDER, unpackPage } from '../render-part';

const SET_UP_BROWSER =
  'The operator can install Chromium or Chrome, or set BROWSERLESS_TOKEN or BROWSERLESS_URL, to render such pages.';

/** A Browserless that is set up goes before a Chromium that was only found, but not before one that was named. */
export function rendersWithBrowserless({ web, browser: { path = 'off' } }: Settings): boolean {
  return path === 'off' && Boolean(web.browserlessToken || web.browserlessUrl);
}

/** Renders with Chromium by way of a job, since another worker may be the one that has it. */
export function jobRenderer(parts: Parts): Renderer {
  return {
    async render(url, { signal }) {
      const call = { ...RENDER, text: url.href };
      if (!(await parts.isSetUp(call))) throw new NotRendered(SET_UP_BROWSER);
      try {
        return await unpackPage((await parts.read(call)).bytes);
      } catch (error) {
        signal?.throwIfAborted();
        throw error instanceof CommandError ? new NotRendered(error.message) : error;
      }
    },
  };
}
