import { ApiHeaders } from '@nestjs/swagger';
import type { TurnRequest } from '@world/os';
import type { FastifyRequest } from 'fastify';
import { isUtf8 } from 'node:buffer';
import { ApiError } from '../http/api-error';

const YES = ['true', '1', 'yes'];
const NO = ['false', '0', 'no'];

const HEADERS = [
  { name: 'X-World-Agent', description: "Names an agent under this key. Default: the body's `user`" },
  {
    name: 'X-World-Dry-Run',
    description: 'Interpret and validate, but run nothing',
    enum: ['true', 'false'],
  },
  {
    name: 'X-World-Frame',
    description: "`none` gives only the command's own output",
    enum: ['full', 'none'],
  },
  { name: 'X-World-Opening', description: 'When opening widgets show', enum: ['auto', 'help', 'never'] },
  { name: 'Idempotency-Key', description: 'A repeat within 24 hours gets the first outcome' },
];

export const ApiTurnHeaders = (only?: readonly string[]) =>
  ApiHeaders(HEADERS.filter(({ name }) => only?.includes(name) ?? true));

/** What every wire format takes from the key and the headers. `user` is the body's name for the agent. */
export function turnOptionsOf(
  request: FastifyRequest,
  user?: string | null,
): Omit<TurnRequest, 'conversation'> {
  const opening = choiceOf(request, 'x-world-opening', ['auto', 'help', 'never'] as const);
  return {
    account: request.account!,
    // Copied, since a trimmed string keeps the whole of the original in memory.
    agentName: asUtf8(textOf(request, 'x-world-agent')) ?? (user ? structuredClone(user.trim()) : ''),
    dryRun: YES.includes(choiceOf(request, 'x-world-dry-run', [...YES, ...NO]) ?? ''),
    bare: choiceOf(request, 'x-world-frame', ['full', 'none']) === 'none',
    opening: opening === 'auto' ? undefined : opening,
    idempotencyKey: textOf(request, 'idempotency-key'),
    isRetry: Number(textOf(request, 'x-stainless-retry-count')) > 0,
  };
}

function textOf({ headers }: FastifyRequest, name: string): string | undefined {
  return (headers[name] as string | undefined) || undefined;
}

/** A misspelt value is refused: read as "no", it would turn a dry run into a real one. */
function choiceOf<Choice extends string>(
  request: FastifyRequest,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const value = textOf(request, name)?.toLowerCase() as Choice | undefined;
  if (value === undefined || choices.includes(value)) return value;
  throw new ApiError(400, 'invalid_header', `The header ${name} must be one of: ${choices.join(', ')}.`);
}

/** Node reads headers as Latin-1. Decoded, a name means the same agent here as in the body. */
function asUtf8(value: string | undefined): string | undefined {
  if (!value || !/[\x80-\xff]/.test(value)) return value;
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : value;
}
