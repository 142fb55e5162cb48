import Module, { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PluginLocation } from './find-plugins';
import { asSeenFrom, isLent, isSdk, resolve } from './resolve.hook';

/** The parts of Node's loader that its types for version 20 leave out. */
const loader = Module as unknown as {
  _resolveFilename: (specifier: string, parent: unknown, ...rest: unknown[]) => string;
  registerHooks?: (hooks: { resolve: typeof resolve }) => void;
};

// A plugin anywhere on disk can load the SDK and axios. This file is loaded only when there are plugins.
sharePackagesWithRequire();
sharePackagesWithImport();

export function importPlugin({ specifier, from }: PluginLocation): Promise<Record<string, unknown>> {
  return import(urlOf(specifier, join(from, 'package.json'))) as Promise<Record<string, unknown>>;
}

function urlOf(specifier: string, parent: string): string {
  if (isAbsolute(specifier)) return pathToFileURL(specifier).href;
  try {
    return pathToFileURL(createRequire(parent).resolve(specifier)).href;
  } catch {
    // `require` cannot see a package that exports for `import` alone.
    return asSeenFrom(parent, specifier);
  }
}

function sharePackagesWithRequire(): void {
  const resolveFilename = loader._resolveFilename.bind(Module);
  loader._resolveFilename = (specifier, parent, ...rest) => {
    try {
      return resolveFilename(specifier, isSdk(specifier) ? module : parent, ...rest);
    } catch (error) {
      if (!isLent(specifier)) throw error;
      return resolveFilename(specifier, module, ...rest);
    }
  };
}

function sharePackagesWithImport(): void {
  if (loader.registerHooks) return loader.registerHooks({ resolve });
  // Before Node 22.15, hooks run in a thread of their own and must come from an ES module.
  const hookFile = JSON.stringify(pathToFileURL(join(__dirname, 'resolve.hook.js')).href);
  const source = `import hooks from ${hookFile}; export const { resolve } = hooks;`;
  Module.register(`data:text/javascript,${encodeURIComponent(source)}`);
}
