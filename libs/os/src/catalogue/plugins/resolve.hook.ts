import type { ResolveFnOutput, ResolveHookContext } from 'node:module';
import { pathToFileURL } from 'node:url';

const RELATIVE_IMPORT = 'world-plugin:';

/** Always the running copy, so that a plugin's `CommandError` is the class that the OS knows. */
export const isSdk = (specifier: string) => /^world-interface(\/|$)/.test(specifier);
/** Lent to a plugin that has no copy of its own. */
export const isLent = (specifier: string) => specifier === 'axios';

/** A specifier that imports a package as a module at `parent` would, which `import()` alone cannot do. */
export function asSeenFrom(parent: string, specifier: string): string {
  const query = new URLSearchParams({ specifier, parentURL: pathToFileURL(parent).href });
  return `${RELATIVE_IMPORT}?${query.toString()}`;
}

type Resolved = ResolveFnOutput | Promise<ResolveFnOutput>;
type Next = (specifier: string, context: ResolveHookContext) => Resolved;

/** Node's hook for `import`. It serves both as a synchronous and as an asynchronous one. */
export function resolve(specifier: string, context: ResolveHookContext, next: Next): Resolved {
  if (specifier.startsWith(RELATIVE_IMPORT)) {
    const query = new URL(specifier).searchParams;
    return next(query.get('specifier')!, { ...context, parentURL: query.get('parentURL')! });
  }
  const fromHere = () => next(specifier, { ...context, parentURL: pathToFileURL(__filename).href });
  if (isSdk(specifier)) return fromHere();
  if (!isLent(specifier)) return next(specifier, context);
  try {
    const own = next(specifier, context);
    return own instanceof Promise ? own.catch(fromHere) : own;
  } catch {
    return fromHere();
  }
}
