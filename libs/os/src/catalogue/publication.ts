import type { Environment, EnvironmentSpec } from '@world/sdk';
import { hash } from 'node:crypto';

/** Only the built-in queues count here, since a plugin's object may have a `queue` property for purposes of its own. */
export function queueOf({ name, queue }: EnvironmentSpec): string {
  return typeof queue === 'string' && /^(shell|agent|browser)\./.test(queue) ? queue : name;
}

/** An environment's declarations as JSON, under the name of its queue. Picking them out reads getters, wherever they are defined. */
export function publicationOf(environment: Environment): { name: string; spec: string; digest: string } {
  const { name, aliases, synonyms, summary, details, defaultAction, mustBeNamed, commands } = environment;
  const queue = queueOf(environment);
  const declared = { name, aliases, synonyms, summary, details, defaultAction, mustBeNamed, commands };
  const spec = JSON.stringify({ ...declared, queue: queue === name ? undefined : queue });
  return { name: queue, spec, digest: hash('sha1', spec) };
}
