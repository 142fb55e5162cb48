// Makes a small copy of each package in bundled-packages.js.
const { cpSync, readdirSync, readFileSync, realpathSync, writeFileSync } = require('node:fs');
const { join, posix, relative } = require('node:path');
const { build } = require('rolldown');
const PACKAGES = require('./bundled-packages');
const { ROOT, main } = require('./run');

/** What a package has bundled into its own `dist` counts as part of it. */
const PACKAGE_FOLDER = /^.*(?<!dist[\\/])node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|notice|copying)/i;

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

async function bundle(name, { entries = ['.'], files = [], external = [] }) {
  const source = realpathSync(join(ROOT, 'node_modules', name));
  const target = join(ROOT, 'dist/node_modules', name);
  const { version, license, peerDependencies = {} } = manifestIn(source);
  const leftOut = [...external, ...Object.keys(peerDependencies)];
  // An entry keeps its place in the package, since it finds its files from there.
  const places = entries.map((entry) =>
    relative(source, require.resolve(posix.join(name, entry))).replaceAll('\\', '/'),
  );

  const { output } = await build({
    input: Object.fromEntries(places.map((place) => [place, join(source, place)])),
    platform: 'node',
    // Otherwise lazy chunks take helpers from the entry, which loses them if it assigns `module.exports`.
    preserveEntrySignatures: 'strict',
    external: (id) => leftOut.some((other) => id === other || id.startsWith(`${other}/`)),
    onLog: failAtUnresolvedImport,
    output: { dir: target, format: 'cjs', entryFileNames: '[name]', keepNames: true },
  });

  for (const file of files) cpSync(join(source, file), join(target, file), { recursive: true });
  const exports = Object.fromEntries(entries.map((entry, index) => [entry, `./${places[index]}`]));
  writeFileSync(join(target, 'package.json'), JSON.stringify({ name, version, license, exports }, null, 2));
  writeFileSync(join(target, 'LICENSES.md'), licencesOf(output.flatMap((chunk) => chunk.moduleIds)));
}

/** The bundler's other remarks are about the style of other people's code. */
function failAtUnresolvedImport(_level, log, report) {
  if (log.code === 'UNRESOLVED_IMPORT') report('error', log);
}

/** The name, version and licence of each package that these files come from. */
function licencesOf(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const sections = [...folders].sort().map((folder) => {
    const { name, version, license = 'see below' } = manifestIn(folder);
    const texts = readdirSync(folder)
      .filter((file) => LICENCE_FILE.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8'));
    return [`# ${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return sections.join('\n\n');
}

main(() => Promise.all(Object.entries(PACKAGES).map(([name, parts]) => bundle(name, parts))));
