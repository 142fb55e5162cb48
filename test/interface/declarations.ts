import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../support/world';
import { entryPointsOf } from './exports';

const OPTIONS = { module: ts.ModuleKind.Node20, lib: ['lib.es2023.d.ts'], types: ['node'], strict: true };
const MODES = { require: ts.ModuleKind.CommonJS, import: ts.ModuleKind.ESNext };

/** The package's types as `{entries, files}`: the file that each entry point resolves to, and all that those import. */
export function readDeclarations(root) {
  const printer = ts.createPrinter({ removeComments: true });
  const files = {};
  function follow(specifier, from, mode) {
    const found = ts.resolveModuleName(specifier, from, OPTIONS, ts.sys, undefined, undefined, mode);
    const file = found.resolvedModule?.resolvedFileName;
    if (!file || !/\.d\.[cm]?ts$/.test(file)) return undefined;
    const path = relative(root, file);
    if (path.includes('node_modules') || path in files) return path;

    const text = readFileSync(file, 'utf8');
    files[path] = printer.printFile(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
    for (const { fileName } of ts.preProcessFile(text).importedFiles) follow(fileName, file);
    return path;
  }

  const entries = entryPointsOf(root).flatMap((entry) =>
    Object.entries(MODES).map(([how, mode]) => [
      `${how} ${entry}`,
      follow(entry, join(root, 'user.ts'), mode),
    ]),
  );
  return { entries: Object.fromEntries(entries.filter(([, path]) => path)), files };
}

/** TypeScript's and Node's own declarations, which take most of a compilation's time to parse. */
const libraries = new Map();

/**
 * Compiles several results of `readDeclarations` in one program, so that its checker can compare their types.
 * For each, `modules` maps the entry points to their symbols.
 */
export function compile(...packages) {
  // They exist only in memory, but below the project, where the packages that they import are found.
  const pathOf = (index, path) => join(ROOT, `package-${index}`, path);
  const texts = new Map(
    packages.flatMap(({ files }, index) =>
      Object.entries(files).map(([path, text]) => [pathOf(index, path), text]),
    ),
  );
  const disk = ts.createCompilerHost(OPTIONS);
  const program = ts.createProgram([...texts.keys()], OPTIONS, {
    ...disk,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    getCurrentDirectory: () => ROOT,
    directoryExists: undefined,
    fileExists: (file) => texts.has(file) || disk.fileExists(file),
    getSourceFile(file, format) {
      if (texts.has(file)) return ts.createSourceFile(file, texts.get(file), format);
      if (!libraries.has(file)) libraries.set(file, disk.getSourceFile(file, format));
      return libraries.get(file);
    },
  });

  const checker = program.getTypeChecker();
  const modules = packages.map(({ entries }, index) =>
    Object.fromEntries(
      Object.entries(entries).map(([entry, path]) => [
        entry,
        checker.getSymbolAtLocation(program.getSourceFile(pathOf(index, path))),
      ]),
    ),
  );
  return { checker, modules };
}
