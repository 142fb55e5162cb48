import { HttpException } from '@nestjs/common';

const TYPES: Record<number, string> = {
  401: 'authentication_error',
  403: 'permission_error',
  429: 'rate_limit_error',
};

/** A fault of the protocol. A command that fails is a screen, never one of these. */
export class ApiError extends HttpException {
  constructor(
    status: number,
    readonly code: string | null,
    message: string,
    readonly param: string | null = null,
  ) {
    super(message, status);
  }

  /** As OpenAI's clients expect it. */
  get envelope() {
    const status = this.getStatus();
    const type = TYPES[status] ?? (status >= 500 ? 'server_error' : 'invalid_request_error');
    return { error: { message: this.message, type, param: this.param, code: this.code } };
  }
}
