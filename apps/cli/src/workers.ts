/** A worker publishes its environments in the database every ten seconds. */
const SILENT_MS = 30_000;

/** Whether the worker that published an environment seems to be running still. */
export function isRecent({ seen_at }: { seen_at: number }): boolean {
  return seen_at > Date.now() - SILENT_MS;
}
