import { Settings } from '@world/config';
import { setFlagsFromString } from 'node:v8';
import { greeting } from './greeting';
import { stayUp } from './stay-up';
import { warnOfNearMisses } from './warn-of-near-misses';

export async function serve(): Promise<void> {
  const settings = new Settings(process.env, { forGateway: true });
  const { startGateway } = await import('../../../gateway/src/bootstrap.js');
  const gateway = await startGateway(settings).finally(() => warnOfNearMisses(settings));
  // On a large machine V8 lets garbage grow to three times what is alive, and a gateway holds thousands of requests.
  setFlagsFromString('--heap-growing-percent=30');
  stayUp(gateway, settings);
  console.log(await greeting(gateway, settings, process.stdout.isTTY));
}
