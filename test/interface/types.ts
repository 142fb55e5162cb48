import ts from 'typescript';
import { compile } from './declarations';
import { TypeComparer } from './type-comparer';

/** Lists the changes between two results of `readDeclarations` that would stop a user's code from compiling. */
export function breakingTypeChanges(released, current) {
  const { checker, modules } = compile(released, current);
  const comparer = new TypeComparer(checker);
  const isAlias = (symbol) => symbol.flags & ts.SymbolFlags.Alias;
  const exportsOf = (module) =>
    new Map(
      checker
        .getExportsOfModule(module)
        .map((symbol) => [symbol.name, isAlias(symbol) ? checker.getAliasedSymbol(symbol) : symbol]),
    );
  // A class is both a value and a type.
  const meanings = [
    [ts.SymbolFlags.Value, (symbol) => checker.getTypeOfSymbol(symbol), 'package'],
    [ts.SymbolFlags.Type, (symbol) => checker.getDeclaredTypeOfSymbol(symbol), 'either'],
  ];
  const compareExport = (old, now) =>
    meanings
      .filter(([meaning]) => old.flags & meaning)
      .flatMap(([meaning, typeOf, maker]) =>
        now?.flags & meaning ? comparer.compare(typeOf(old), typeOf(now), maker) : [' is gone'],
      );

  return Object.entries(modules[0]).flatMap(([entry, module]) => {
    if (!modules[1][entry]) return [`${entry} has no types`];
    const now = exportsOf(modules[1][entry]);
    return [...exportsOf(module)].flatMap(([name, old]) =>
      compareExport(old, now.get(name)).map((change) => `${entry}: ${name}${change}`),
    );
  });
}
