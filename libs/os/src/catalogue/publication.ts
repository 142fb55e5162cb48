import type { Environment } from '@world/sdk';
import { hash } from 'node:crypto';

/** An environment's declarations as JSON. Picking them out reads getters, wherever they are defined. */
export function publicationOf(environment: Environment): { name: string; spec: string; digest: string } {
  const { name, aliases, synonyms, summary, details, defaultAction, commands } = environment;
  const spec = JSON.stringify({ name, aliases, synonyms, summary, details, defaultAction, commands });
  return { name, spec, digest: hash('sha1', spec) };
}
