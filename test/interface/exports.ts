import { execFileSync } from 'node:child_process';
import { readJson } from '../support/files';

const PRINT_EXPORTS = `(async () => {
  // Node adds these two names by itself, and differently in each version.
  const isOurs = ([name]) => name !== '__esModule' && name !== 'module.exports';
  const describe = (module) => ({
    has: Object.entries(module).filter(isOurs).map(([name, value]) => name + ': ' + typeof value),
  });
  const found = {};
  for (const path of process.argv.slice(1)) {
    const required = require(path);
    found['require ' + path] = path.endsWith('.json') ? {} : describe(required);
    if (!path.endsWith('.json')) found['import ' + path] = describe(await import(path));
  }
  console.log(JSON.stringify(found));
})()`;

/** The paths under which the package can be imported, such as `world-interface/agent`. */
export function entryPointsOf(root) {
  const { name, exports } = readJson(root, 'package.json');
  return Object.keys(exports).map((path) => name + path.slice(1));
}

/** What Node gives for each entry point, to `require` and to `import`, and the package's programs. */
export function readExports(root) {
  const args = ['--eval', PRINT_EXPORTS, ...entryPointsOf(root)];
  return {
    ...JSON.parse(execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' })),
    bin: { has: Object.keys(readJson(root, 'package.json').bin) },
  };
}
