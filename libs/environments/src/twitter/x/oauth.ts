import type { XCredentials } from '@world/config';
import { createHmac, randomBytes } from 'node:crypto';

// twitter-api-v2 takes no abort signal, so a cancelled post could still go out, and it does not export its signer.
// The tests hold its signatures and ours to the same verifier.

export type Query = Readonly<Record<string, string | undefined>>;

/** RFC 3986, which is stricter than `encodeURIComponent`. A half of a surrogate pair becomes U+FFFD. */
function encode(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString()).replace(
    /[!'()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** Sorted and encoded as the signature needs it, which suits a URL as well. */
export function queryString(query: Query): string {
  return Object.keys(query)
    .sort()
    .flatMap((name) => (query[name] === undefined ? [] : `${encode(name)}=${encode(query[name])}`))
    .join('&');
}

/** The OAuth 1.0a `Authorization` header. JSON and multipart bodies are not part of the signature. */
export function authorization(keys: XCredentials, method: string, url: URL, query: Query): string {
  const oauth = {
    oauth_consumer_key: keys.apiKey,
    oauth_nonce: randomBytes(16).toString('hex'),
    oauth_signature_method: 'HMAC-SHA1',
    oauth_timestamp: String(Math.floor(Date.now() / 1000)),
    oauth_token: keys.accessToken,
    oauth_version: '1.0',
  };
  const signed = [method, url.origin + url.pathname, queryString({ ...query, ...oauth })]
    .map(encode)
    .join('&');
  const secret = `${encode(keys.apiSecret)}&${encode(keys.accessSecret)}`;
  const fields = { ...oauth, oauth_signature: createHmac('sha1', secret).update(signed).digest('base64') };
  return `OAuth ${Object.entries(fields)
    .map(([name, value]) => `${name}="${encode(value)}"`)
    .join(', ')}`;
}
