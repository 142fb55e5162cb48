/** The subject of the doctor's row. */
export const SANDBOX_CHECK = 'shell sandbox';

export const FALLBACK = 'This is a fallback, since bubblewrap cannot run here';
export const NO_ROUTE =
  'The hosts in SHELL_ALLOW_HOSTS are out of reach, since the shell worker has no route to the outside. ' +
  'The operator must add "-f docker-compose.yml -f deploy/shell-network.yml" to "docker compose up".';

/** What a running shell says of its sandbox, out of the `details` that it publishes for its help. */
export function sandboxReportIn(details = ''): { text: string; needsAttention: boolean } | undefined {
  const text = /^Sandbox: (.+)/m.exec(details)?.[1];
  if (!text) return undefined;
  return { text, needsAttention: [FALLBACK, NO_ROUTE].some((caveat) => text.includes(caveat)) };
}
