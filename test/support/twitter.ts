import { Settings } from '@world/config';
import { Store } from '@world/store';
import { createTwitter } from '../../libs/environments/src/twitter/twitter.environment';
import { directRunner } from './direct-run';
import { startPictureServer } from './pictures';
import { makeTempDir, removeDir } from './temp';

export const idIn = ({ text }) => /(?:Posted as|Saved as draft) (\d+)/.exec(text)[1];

/**
 * Gives each test a fresh twitter environment, on the fake that `startFake` starts or else on the local timeline.
 * The result has `run`, `fake`, `pictures`, `store`, and `configured(variables)` for one with other settings.
 */
export function useTwitter(startFake = async () => undefined) {
  const context = {};
  let dataDir;
  beforeEach(async () => {
    dataDir = makeTempDir();
    const [fake, pictures, store] = await Promise.all([
      startFake(),
      startPictureServer(),
      Store.open({ dataDir }),
    ]);
    const configured = (variables) => {
      const environment = createTwitter(new Settings({ ...fake?.env, ...pictures.env, ...variables }), store);
      const check = async () => (await environment.check(new AbortController().signal))[0];
      return { environment, check, run: directRunner(environment) };
    };
    Object.assign(context, { fake, pictures, store, configured }, configured());
  });
  afterEach(async () => {
    await Promise.all([context.fake?.close(), context.pictures.close(), context.store.close()]);
    removeDir(dataDir);
  });
  return context;
}
