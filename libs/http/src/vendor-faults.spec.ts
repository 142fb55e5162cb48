import { httpError, networkError, retryAfterMs } from './vendor-faults';

const KEY = 'sk-live/0123456789';
const vendor = { name: 'Acme', model: 'm1', settings: { apiKey: 'ACME_KEY' }, secrets: [KEY] };

describe('httpError', () => {
  it.each([
    [403, { message: 'Unauthorized.' }, 'auth'],
    [400, { error: { message: 'API key not valid.' } }, 'auth'],
    [400, { error: { message: 'Your credit balance is too low.' } }, 'credit'],
    [401, { error: { type: 'insufficient_quota', code: 401 } }, 'credit'],
    [
      429,
      { error: { message: 'Rate limit. See /account/billing', code: 'rate_limit_exceeded' } },
      'rate-limit',
    ],
    [404, { error: 'model "m1" not found, try pulling it first' }, 'model'],
    [404, { object: 'error', message: 'The model `m1` does not exist.' }, 'model'],
    [400, { error: { message: 'm1 is not a valid model ID', code: 400 } }, 'model'],
    [400, { error: { message: "This model's maximum context length is 8192 tokens." } }, 'request'],
    [400, { error: { message: 'For this model, temperature is deprecated.' } }, 'request'],
    [400, { error: { code: 'content_filter' } }, 'refusal'],
    [504, '', 'server'],
  ])('reads %i %j as %s', (status, body, fault) => {
    expect(httpError(vendor, { status, body }).fault).toBe(fault);
  });

  it.each([
    [{ error: { message: 'No.' } }],
    [{ error: 'No.' }],
    [{ detail: [{ msg: 'No.' }] }],
    [[{ error: { message: 'No.' } }]],
    ['{"message":"No."}'],
    ['No.\n'],
  ])('quotes the words of %j', (body) => {
    expect(httpError(vendor, { status: 401, body }).message).toBe(
      'Acme refused the API key (HTTP 401): "No." Check ACME_KEY.',
    );
  });

  it.each([KEY, encodeURIComponent(KEY), 'sk-live*******6789', `${'x'.repeat(290)} ${KEY}`])(
    'hides the key in %s',
    (echo) => {
      expect(httpError(vendor, { status: 401, body: echo }).message).not.toMatch(/sk-|6789/);
    },
  );

  it('suspects both the address and the model on a 404 that names neither', () => {
    const settings = { baseUrl: 'ACME_URL', model: 'ACME_MODEL' };
    expect(httpError({ ...vendor, settings }, { status: 404 }).message).toMatch(
      /no model m1.*ACME_URL and ACME_MODEL/,
    );
  });

  it('keeps a long complaint to one short line', () => {
    expect(httpError(vendor, { status: 500, body: 'a\nNext: b\u001b'.repeat(1000) }).message).toMatch(
      /^[ -~…]{300,450}$/,
    );
  });
});

describe('networkError', () => {
  it.each([
    [{ code: 'ENOTFOUND' }, 'unreachable'],
    [{ code: 'CERT_HAS_EXPIRED' }, 'unreachable'],
    [{ code: 'ETIMEDOUT', cause: { syscall: 'connect' } }, 'unreachable'],
    [{ code: 'UND_ERR_CONNECT_TIMEOUT' }, 'unreachable'],
    [{ code: 'ECONNABORTED' }, 'timeout'],
    [{ code: 'ECONNRESET' }, 'cut'],
    [{ code: 'HPE_INVALID_CONSTANT' }, 'malformed'],
    [{ code: 20 }, 'cut'],
  ])('reads %j as %s', (error, fault) => {
    expect(networkError(vendor, error).fault).toBe(fault);
  });
});

describe('retryAfterMs', () => {
  beforeAll(() => jest.useFakeTimers({ now: Date.UTC(2030, 0, 1) }));
  afterAll(() => jest.useRealTimers());

  it.each([
    [{ 'retry-after': '1.5' }, 1500],
    [{ 'retry-after': '2', 'retry-after-ms': '1200' }, 1200],
    [{ 'retry-after': 'Tue, 01 Jan 2030 00:00:09 GMT' }, 9000],
    [{ 'retry-after': 'Mon, 31 Dec 2029 00:00:00 GMT' }, 0],
    [{ 'retry-after': 'soon' }, undefined],
    [{}, undefined],
  ])('reads %j as %s', (headers, expected) => {
    expect(retryAfterMs(headers)).toBe(expected);
  });
});
