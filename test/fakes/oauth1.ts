import { createHmac } from 'node:crypto';

const UNRESERVED = /[\w.~-]/;

function escape(text) {
  const characters = [...Buffer.from(text)].map((byte) => [String.fromCharCode(byte), byte]);
  return characters
    .map(([character, byte]) =>
      UNRESERVED.test(character) ? character : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
    )
    .join('');
}

/** Gives a check of OAuth 1.0a requests: the keys, the HMAC-SHA1 signature, the time, and that no nonce comes twice. */
export function oauth1Verifier({ apiKey, apiSecret, accessToken, accessSecret }) {
  const nonces = new Set();
  return ({ method, path, query, headers }) => {
    if (!headers.authorization?.startsWith('OAuth ')) return false;
    const pairs = [...headers.authorization.matchAll(/(\w+)="([^"]*)"/g)];
    const { oauth_signature, ...oauth } = Object.fromEntries(
      pairs.map(([, name, value]) => [name, decodeURIComponent(value)]),
    );
    const parameters = Object.entries({ ...query, ...oauth })
      .map((pair) => pair.map(escape))
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map((pair) => pair.join('='));
    const base = `${method}&${escape(`http://${headers.host}${path}`)}&${escape(parameters.join('&'))}`;
    const expected = createHmac('sha1', `${escape(apiSecret)}&${escape(accessSecret)}`).update(base);

    const isNew = !nonces.has(oauth.oauth_nonce);
    nonces.add(oauth.oauth_nonce);
    return (
      isNew &&
      oauth.oauth_consumer_key === apiKey &&
      oauth.oauth_token === accessToken &&
      oauth.oauth_signature_method === 'HMAC-SHA1' &&
      Math.abs(Date.now() / 1000 - oauth.oauth_timestamp) < 300 &&
      oauth_signature === expected.digest('base64')
    );
  };
}
