import type { Environment } from './environment';
import type { Widget } from './widget';

/** What a plugin file exports, unless it exports a single environment or widget. */
export interface Plugin {
  environments?: readonly Environment[];
  widgets?: readonly Widget[];
}

/** Gives a definition its types. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
