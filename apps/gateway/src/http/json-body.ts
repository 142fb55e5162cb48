import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { validateSync } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { isAscii } from 'node:buffer';
import { ApiError } from './api-error';

type Shape = new () => object;

/**
 * The body as a validated DTO. It is parsed here rather than on arrival, so that only a request with a key costs
 * that work. Fields are copied as they are: transforming a long history would cost more than the rest of a turn.
 */
export function JsonBody(shape: Shape, { strict = false } = {}): ParameterDecorator {
  return createParamDecorator((_data: unknown, context: ExecutionContext) =>
    validated(shape, takeJson(context.switchToHttp().getRequest<FastifyRequest>()), strict),
  )();
}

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
  if (error)
    throw new ApiError(400, 'invalid_value', `${Object.values(error.constraints ?? {})[0]}.`, error.property);
  return dto as Dto;
}

/** Parses the body, whatever its content type says, and lets go of its bytes. An empty one is `{}`. */
export function takeJson(request: FastifyRequest): unknown {
  const bytes = request.body as Buffer | undefined;
  request.body = undefined;
  if (!bytes?.length) return {};
  try {
    return JSON.parse(decode(bytes));
  } catch (error) {
    throw new ApiError(
      400,
      'invalid_json',
      `The request body is not valid JSON: ${(error as Error).message}`,
    );
  }
}

function decode(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  const text = bytes.toString(isUtf16 ? 'utf16le' : 'utf8');
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}
