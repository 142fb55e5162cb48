import { type Vendor, VendorError, vendorError, type VendorFault } from '@world/http';
import { z } from 'zod';

const CAUSES: [VendorFault, RegExp][] = [
  ['credit', /credits?\b|quota|balance/i],
  ['rate-limit', /rate.?limit|too many/i],
  ['auth', /unauthori[sz]ed|(invalid|bad|expired) (api.)?(key|token)/i],
  ['refusal', /moderat|nsfw|safety|content.policy/i],
];

export interface GlifOptions {
  apiKey: string;
  baseUrl?: string;
}

/** Parsing escapes whatever could break out of a line or a hint. */
export const PictureUrl = z
  .string()
  .trim()
  .regex(/^https?:\/\/[^\n]+$/i)
  .refine((url) => URL.canParse(url))
  .transform((url) => new URL(url).href);

export function glifVendor({ apiKey }: GlifOptions): Vendor {
  return { name: 'Glif', settings: { apiKey: 'GLIF_API_KEY', baseUrl: 'GLIF_BASE_URL' }, secrets: [apiKey] };
}

/** Glif reports a failed run inside a 200, so only its words tell the cause. */
export function glifFailure(vendor: Vendor, complaint: unknown): VendorError {
  const said = typeof complaint === 'string' ? complaint : JSON.stringify(complaint);
  return vendorError(vendor, CAUSES.find(([, words]) => words.test(said))?.[0] ?? 'request', { said });
}

export function noPicture(vendor: Vendor, said?: string): VendorError {
  const { message } = vendorError(vendor, 'empty', { said });
  return new VendorError('empty', `${message} There was no image in it.`);
}
