const STATUSES = [301, 302, 303, 307, 308];

/** The address, perhaps a relative one, to which an answer redirects. Nothing if it is no redirect. */
export function redirectTarget(status: number, location: string | undefined): string | undefined {
  // Node reads headers as Latin-1, and sites send UTF-8.
  return STATUSES.includes(status) && location ? Buffer.from(location, 'latin1').toString() : undefined;
}
