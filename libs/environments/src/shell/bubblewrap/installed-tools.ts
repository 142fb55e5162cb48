import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { WORLD } from '../sandbox';
import { SYSTEM_PATH } from './programs';

const NOTABLE_TOOLS = 'git python3 node npm perl gcc make jq curl sqlite3';
/** WebAssembly, which `fetch` uses, otherwise reserves more address space than the limit. Node before 20.15 lacks it. */
const NODE_OPTION = '--disable-wasm-trap-handler';

/** The trial command. `InstalledTools` reads its output. */
export const TOOL_PROBE = `
for tool in ${NOTABLE_TOOLS}; do if hash $tool 2>&-; then echo tool $tool; fi; done
compgen -b -k -P 'word '
if node ${NODE_OPTION} --version &>/dev/null; then echo node ${NODE_OPTION}; fi`;

/** What the host's programs offer a sandbox. */
export class InstalledTools {
  readonly notable: string[];
  /** Those that the programs need in order to work within the limits. */
  readonly variables: Record<string, string>;
  private readonly isTaken: Map<string, boolean>;

  constructor(probe = '') {
    const lines = probe.split('\n').map((line) => line.split(' '));
    const found = (kind: string) => lines.flatMap(([first, name]) => (first === kind && name ? [name] : []));
    this.notable = found('tool');
    this.variables = found('node').length > 0 ? { NODE_OPTIONS: NODE_OPTION } : {};
    this.isTaken = new Map([WORLD, ...found('word')].map((name) => [name, true]));
  }

  /** Those of the names that neither bash nor a program has. */
  freeNames(names: readonly string[]): string[] {
    return names.filter((name) => {
      if (!this.isTaken.has(name)) this.isTaken.set(name, !/^\w[\w-]*$/.test(name) || isInstalled(name));
      return !this.isTaken.get(name);
    });
  }
}

function isInstalled(name: string): boolean {
  return SYSTEM_PATH.split(':').some((folder) => existsSync(join(folder, name)));
}
