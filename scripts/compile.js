// Compiles everything but the console into dist. `npm run typecheck` does the checking.
const { existsSync } = require('node:fs');
const { dirname, join, relative, resolve } = require('node:path');
const ts = require('typescript');
const manifest = require('../package.json');
const { ROOT } = require('./run');

const ALIAS = /(?<=(?:from |require\(|import\()["'])@world\/[\w-]+/g;

const { options, fileNames } = ts.getParsedCommandLineOfConfigFile(
  join(ROOT, 'tsconfig.build.json'),
  {},
  ts.sys,
);
const host = ts.createCompilerHost(options);
const parsed = new Map();
const parse = host.getSourceFile;
// The two programs read the same files.
host.getSourceFile = (file, ...rest) => parsed.get(file) ?? parsed.set(file, parse(file, ...rest)).get(file);
const code = ts.createProgram(fileNames, { ...options, declaration: false }, host);
const types = ts.createProgram(fileNames, { ...options, emitDeclarationOnly: true }, host, code);

/** Node knows nothing of the aliases in tsconfig.json, so each becomes a relative path. */
function write(file, text) {
  const pathOf = (alias) =>
    relative(dirname(file), join(options.outDir, options.paths[alias][0], 'index.js'));
  ts.sys.writeFile(
    file,
    text.replace(ALIAS, (alias) => pathOf(alias).replaceAll('\\', '/')),
  );
}

function requireNone(diagnostics) {
  if (diagnostics.length === 0) return;
  console.error(ts.formatDiagnostics(diagnostics, host));
  process.exit(1);
}

/** Writes the types of a compiled file, and of those that they refer to. No other types can be reached by a user. */
function declare(compiled) {
  const declaration = compiled.replace(/\.(m?)js$/, '.d.$1ts');
  if (existsSync(declaration)) return;
  const source = join(ROOT, relative(options.outDir, compiled)).replace(/js$/, 'ts');
  requireNone(types.emit(types.getSourceFile(source), write).diagnostics);
  for (const { fileName } of ts.preProcessFile(ts.sys.readFile(declaration)).importedFiles) {
    if (fileName.startsWith('.')) declare(require.resolve(resolve(dirname(compiled), fileName)));
  }
}

requireNone(code.getSyntacticDiagnostics());
requireNone(code.emit(undefined, write).diagnostics);
for (const entry of JSON.stringify(manifest.exports).match(/dist\/[^"]+/g)) declare(join(ROOT, entry));
