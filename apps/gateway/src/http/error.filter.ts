import {
  type ArgumentsHost,
  Catch,
  type ExceptionFilter,
  HttpException,
  Logger,
  NotFoundException,
} from '@nestjs/common';
import { Refusal } from '@world/os';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { ApiError } from './api-error';

const REFUSAL_STATUS = { invalid: 400, busy: 429, unavailable: 503 };
const RETRY_AFTER_SECONDS = 1;
const logger = new Logger('HTTP');

/** Gives every error OpenAI's envelope. */
@Catch()
export class ErrorFilter implements ExceptionFilter {
  catch(thrown: unknown, host: ArgumentsHost): void {
    sendError(thrown, host.switchToHttp().getResponse<FastifyReply>());
  }
}

export function sendError(thrown: unknown, reply: FastifyReply): void {
  const error = toApiError(thrown, reply.request);
  const status = error.getStatus();
  if (status === 429 || status === 503) reply.header('retry-after', RETRY_AFTER_SECONDS);
  void reply.status(status).send(error.envelope);
}

/** Logs what nobody foresaw, and tells the client no more of it than where to find it. */
export function toApiError(error: unknown, request: FastifyRequest): ApiError {
  if (error instanceof ApiError) return error;
  const refusal = Refusal.from(error);
  if (refusal) return new ApiError(REFUSAL_STATUS[refusal.reason], refusal.code, refusal.message);
  if (error instanceof NotFoundException) {
    const route = `${request.method} ${request.url.split('?')[0]}`;
    return new ApiError(
      404,
      'unknown_route',
      `There is no route ${route}. Commands go to POST /v1/chat/completions; see /docs.`,
    );
  }

  const status =
    error instanceof HttpException ? error.getStatus() : (error as Partial<FastifyError> | null)?.statusCode;
  if (status && status < 500) return new ApiError(400, null, (error as Error).message);
  logger.error(`Request ${request.id}: ${String(error)}`, (error as Error | null)?.stack);
  return new ApiError(
    500,
    'internal_error',
    `The gateway failed. Its log has the cause, under request ${request.id}.`,
  );
}
