import type { Agent } from '@world/admin-api';
import { useFilters } from '../../api/use-paged';

/** The folder that the address names, as its segments. */
export function useFolder(): string[] {
  const [{ folder = '' }] = useFilters('folder');
  // A browser would resolve dots in the request's path, and so reach another route.
  return folder.split('/').filter((segment) => !/^\.{0,2}$/.test(segment));
}

export function fileUrl({ id }: Agent, segments: string[]): string {
  return `/${['agents', id, 'files', ...segments].map(encodeURIComponent).join('/')}`;
}
