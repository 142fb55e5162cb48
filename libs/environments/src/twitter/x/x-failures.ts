import { httpError, parseJson, retryAfterMs, type Vendor, vendorError, type VendorReply } from '@world/http';
import { CommandError } from '@world/sdk';
import { z } from 'zod';
import { adviceOnRefusal, NO_CREDITS } from '../x-rules';

const Text = z.string().optional().catch(undefined);
const Problem = z.object({ title: Text, detail: Text, message: Text, type: Text });
const Outcome = Problem.extend({
  data: z.unknown().optional(),
  meta: z.unknown().optional(),
  errors: z.array(Problem).optional(),
}).catch({});

/** The post or account is not there, or not for this account to see. */
export class NotFoundError extends CommandError {}

/** What went wrong, if anything did. X also reports failures with a 200 that has `errors` and no `data`. */
export function failureIn(reply: VendorReply, vendor: Vendor, route: string): Error | undefined {
  const { status, headers } = reply;
  const outcome = Outcome.parse(parseJson(reply.body));
  if (status < 300 && (outcome.data || outcome.meta || !outcome.errors?.length)) return undefined;

  const problem = outcome.errors?.[0] ?? outcome;
  const said = problem.detail ?? problem.message ?? problem.title ?? '';
  const kind = `${outcome.type} ${outcome.title} ${problem.type} ${problem.title}`;
  const rejection = vendorError(vendor, 'request', { said }).message;

  if (status === 402) return new CommandError(`${rejection} ${NO_CREDITS}`);
  if (/usage.?cap/i.test(kind)) {
    return new CommandError(`${rejection} The account's usage cap is reached. Ask the operator to raise it.`);
  }
  if (status === 429) {
    return vendorError(vendor, 'rate-limit', {
      status,
      retryAfterMs: retryAfterMs(headers) ?? untilReset(headers),
    });
  }
  if (status === 403) return new CommandError(`${rejection} ${adviceOnRefusal(said, route)}`);
  if (kind.includes('resource-not-found') || (status === 404 && said)) {
    return new NotFoundError(`${rejection} It was not found: check the id or handle.`);
  }
  return status < 300 ? new CommandError(rejection) : httpError(vendor, { status, headers, body: said });
}

function untilReset(headers: VendorReply['headers']): number | undefined {
  const resetSeconds = Number(headers['x-rate-limit-reset']);
  return resetSeconds ? Math.max(0, resetSeconds * 1000 - Date.now()) : undefined;
}
