export function timeOf(ms: number): string;
export function timeOf(ms: number | null | undefined): string | null;
export function timeOf(ms: number | null | undefined): string | null {
  return typeof ms === 'number' ? new Date(ms).toISOString() : null;
}
