import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { SHARED_ROUTE, Store } from '@world/store';
import type { FastifyReply } from 'fastify';
import { ApiError } from '../http/api-error';
import { sendFile } from '../http/send-file';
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
    await sendFile(reply, { size: blob.size, bytes: this.store.blobs.read(blob) }, fileHeaders(blob.name));
  }
}
