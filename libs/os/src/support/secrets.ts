import type { Settings } from '@world/config';
import { Replacements } from './stream-replacer';

/** A shorter key is a stand-in such as `none` or `ollama`, and striking it out would mangle honest text. */
const SHORTEST_SECRET = 8;

export function secretsOf(settings: Settings): Replacements {
  const secrets = [...settings.secrets.values()].filter((secret) => secret.length >= SHORTEST_SECRET);
  return new Replacements(secrets, () => '[hidden]');
}
