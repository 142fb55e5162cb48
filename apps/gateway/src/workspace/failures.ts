import type { Outcome } from '@world/jobs';
import { ApiError } from '../http/api-error';

const STATUS_BY_CODE = new Map([
  ['invalid_path', 400],
  ['not_found', 404],
  ['is_folder', 409],
  ['not_folder', 409],
  ['changed', 409],
  ['too_large', 413],
  ['workspace_full', 507],
]);

/** These routes have no screen, so a command that did not succeed is an HTTP error. */
export function errorOf({ status, code, reason = 'It failed.', neverRan }: Outcome): ApiError {
  if (status === 'denied') return new ApiError(403, 'denied', `Denied: ${reason}`);
  if (status === 'unknown') return new ApiError(502, 'outcome_unknown', reason);
  const known = code && STATUS_BY_CODE.get(code);
  if (known) return new ApiError(known, code, reason);
  return neverRan ? new ApiError(503, 'not_run', reason) : new ApiError(500, code ?? 'file_failed', reason);
}

export const noFileName = () => new ApiError(400, 'invalid_path', 'End the path with the name of the file.');
