import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { IMAGES_ROUTE, Store } from '@world/store';
import type { FastifyReply } from 'fastify';
import { ApiError } from '../http/api-error';

@Controller(IMAGES_ROUTE)
@ApiTags('Anyone')
export class ImagesController {
  constructor(private readonly store: Store) {}

  @Get(':name')
  @ApiOperation({ summary: 'A picture that meme generate stored, until it expires' })
  async show(@Param('name') name: string, @Res({ passthrough: true }) reply: FastifyReply): Promise<Buffer> {
    const image = await this.store.images.find(name);
    if (!image) throw new ApiError(404, 'image_not_found', 'There is no such picture, or it has expired.');
    void reply.headers({
      'content-type': image.type,
      'cache-control': `private, max-age=${Math.floor(Math.max(0, image.expiresAt - Date.now()) / 1000)}`,
      'x-content-type-options': 'nosniff',
      'x-robots-tag': 'noindex',
    });
    return image.bytes;
  }
}
