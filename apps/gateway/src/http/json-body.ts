import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { validateSync } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { ApiError } from './api-error';
import { readJson } from './read-json';

type Shape = new () => object;

/** The body as a validated DTO. It is also left on the request, for interceptors. */
export function JsonBody(shape: Shape, { strict = false } = {}): ParameterDecorator {
  return createParamDecorator(async (_data: unknown, context: ExecutionContext) => {
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    return (reply.request.body = validated(shape, (await readJson(reply)).json, strict));
  })();
}

/** Fields are copied as they are: transforming a long history would cost more than a turn. */
export function validated<Dto extends object>(shape: new () => Dto, json: unknown, strict = false): Dto {
  if (typeof json !== 'object' || json === null || Array.isArray(json)) {
    throw new ApiError(400, 'invalid_json', 'The request body must be a JSON object.');
  }
  const dto = new shape() as Record<string, unknown>;
  for (const [name, value] of Object.entries(json)) {
    if (!(name in Object.prototype)) dto[name] = value;
  }
  const [error] = validateSync(dto, {
    whitelist: strict,
    forbidNonWhitelisted: strict,
    stopAtFirstError: true,
  });
  if (error) {
    throw new ApiError(400, 'invalid_value', `${Object.values(error.constraints ?? {})[0]}.`, error.property);
  }
  return dto as Dto;
}
