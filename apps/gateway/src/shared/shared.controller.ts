import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SHARED_ROUTE, Store } from '@world/store';
import type { FastifyReply } from 'fastify';
import { Readable } from 'node:stream';
import { ApiError } from '../http/api-error';
import { fileHeaders } from './file-headers';

@Controller(SHARED_ROUTE)
@ApiTags('Anyone')
export class SharedController {
  constructor(private readonly store: Store) {}

  /** The name in the address is only for show. */
  @Get(':id/:name')
  @ApiOperation({ summary: 'A copy that file share made, until it expires' })
  async show(@Param('id') id: string, @Res() reply: FastifyReply): Promise<void> {
    const blob = /^[\da-f]{32}$/.test(id) ? await this.store.blobs.findShared(id) : undefined;
    if (!blob) throw new ApiError(404, 'file_not_found', 'There is no such file, or its link has expired.');
    // Fastify would read all of a stream that it does not send.
    const bytes = reply.request.method === 'HEAD' ? [] : this.store.blobs.read(blob);
    void reply
      .headers({
        ...fileHeaders(blob.name),
        'content-length': blob.size,
        'cache-control': 'no-store',
        'referrer-policy': 'no-referrer',
        'x-robots-tag': 'noindex',
      })
      .send(Readable.from(bytes, { objectMode: false }));
  }
}
