import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error';
import { isRead } from './roles';

export function crossSiteError(message: string): ApiError {
  return new ApiError(403, 'cross_site_request', message);
}

/**
 * Refuses cross-site requests. Any page can make a browser send its cookie or Basic credentials. `SameSite` does not
 * cover Basic, and does not tell the gateway's pages from those on another port or subdomain.
 */
@Injectable()
export class SameOrigin {
  constructor(private readonly settings: Settings) {}

  /** Another site may link to a page here, and do nothing else. */
  require(request: FastifyRequest): void {
    const isLink = isRead(request) && request.headers['sec-fetch-dest'] === 'document';
    if (isLink || this.senderOf(request) !== 'other') return;
    throw crossSiteError(
      "This request came from another site's page. If a proxy changes the Host header, set WORLD_PUBLIC_URL.",
    );
  }

  /** Whose page sent it. Programs do not say, and over plain HTTP a browser says only for changes. */
  senderOf({ headers }: FastifyRequest): 'own' | 'other' | 'unknown' {
    const { origin, host, 'sec-fetch-site': site } = headers;
    if (site) return site === 'same-origin' || site === 'none' ? 'own' : 'other';
    if (!origin) return 'unknown';
    const own = [`http://${host}`, `https://${host}`, new URL(this.settings.server.linkUrl).origin];
    return own.includes(origin) ? 'own' : 'other';
  }
}
