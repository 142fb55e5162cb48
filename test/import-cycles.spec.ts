import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';

// ESLint's no-cycle rule skips type imports, so this follows every import and re-export, dynamic ones included.

const ROOT = join(__dirname, '..');
const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);

function importsOf(file: string): string[] {
  return ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => /^(\.|@world\/)/.test(fileName))
    .flatMap(
      ({ fileName }) =>
        ts.resolveModuleName(fileName, file, options, ts.sys).resolvedModule?.resolvedFileName ?? [],
    );
}

function cyclesAmong(files: string[], next: (file: string) => string[]): string[][] {
  const cycles: string[][] = [];
  const seen = new Set<string>();
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const imported of next(file)) visit(imported, [...path, file]);
  };
  for (const file of files) visit(file, []);
  return cycles;
}

describe('imports', () => {
  it('are followed through types and through the names of libraries', () => {
    expect(importsOf(join(ROOT, 'libs/store/src/operators/operator.tables.ts'))).toEqual([
      join(ROOT, 'libs/admin-api/src/index.ts'),
    ]);
  });

  it('are reported with the whole path of a cycle', () => {
    const graph = { a: ['b', 'd'], b: ['c', 'd'], c: ['b'], d: [] };
    expect(cyclesAmong(['a'], (file) => graph[file])).toEqual([['b', 'c', 'b']]);
  });

  it('form no cycle', () => {
    const files = ts.sys.readDirectory(ROOT, ['.ts', '.tsx'], ['**/*.spec.*'], ['apps', 'libs']);
    const cycles = cyclesAmong(files, importsOf);
    expect(cycles.map((cycle) => cycle.map((file) => relative(ROOT, file)).join(' -> '))).toEqual([]);
  });
});
