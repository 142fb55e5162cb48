import { HIDDEN, MB, oneLine, Redactor } from '@world/common';
import type { ZodType } from 'zod';
import { readComplaint } from './complaint';
import { VendorError, type VendorFault } from './vendor-error';

/** An outside service, as its failures should describe it. */
export interface Vendor {
  /** Begins a sentence, as in `Serper`. */
  name: string;
  /** The settings to mend. */
  settings?: { apiKey?: string; baseUrl?: string; model?: string; temperature?: string };
  /** The model that is asked for, if any. */
  model?: string;
  /** Hidden in whatever the service says. */
  secrets?: readonly (string | undefined)[];
}

export interface HttpFailure {
  status: number;
  /** Text or parsed JSON. */
  body?: unknown;
  /** With names in lower case. */
  headers?: Readonly<Record<string, unknown>>;
}

const QUOTE_CHARACTERS = 300;
const SPEND_LIMIT =
  /spend_limit_(reached|exceeded)|organization_usage_limit|billing_hard_limit|specified (workspace )?API usage limit/i;
const NO_CREDIT =
  /insufficient.(quota|credit|balance|funds)|billing_|credit.balance|(out of|no|enough) credits/i;
const NO_MODEL =
  /model_not_found|not_found_error model|(unknown|invalid|unsupported|no such|not a valid).model|no endpoints found|\bmodel\b.{0,100}(not found|not exist|retired|deprecated|decommissioned|shut down|no longer)/i;
const BAD_KEY = /api.key (is )?(not valid|invalid)|(invalid|incorrect).api.key/i;
const FILTERED = /content.(filter|policy)|moderation/i;
const NOT_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_|E(HOST|NET)(UNREACH|DOWN)|EADDRNOTAVAIL|E[MN]FILE|EPROTO$|ERR_(TLS|SSL)_|UND_ERR_CONNECT)|CERT|UNABLE_TO_VERIFY/;
const TIMED_OUT = /^(ETIMEDOUT|ECONNABORTED|UND_ERR_(HEADERS|BODY)_TIMEOUT)$/;

/** Names the cause of an HTTP status that is not a success. */
export function httpError(vendor: Vendor, { status, body, headers }: HttpFailure): VendorError {
  const { message, codes } = readComplaint(body);
  const fault = faultOf(status, `${codes} ${message}`, vendor);
  return vendorError(vendor, fault, { status, said: message, retryAfterMs: retryAfterMs(headers) });
}

/** Names the cause of a call that got no whole reply, from the error of Node, axios or undici. Check the call's signal first. */
export function networkError(vendor: Vendor, error: unknown): VendorError {
  if (error instanceof VendorError) return error;
  const failure = error as NodeJS.ErrnoException;
  const code = String(failure.code);
  const { syscall } = (failure.cause ?? failure) as NodeJS.ErrnoException;
  if (syscall === 'connect' || NOT_CONNECTED.test(code)) return vendorError(vendor, 'unreachable', { code });
  if (TIMED_OUT.test(code)) return vendorError(vendor, 'timeout');
  return vendorError(vendor, code.startsWith('HPE_') ? 'malformed' : 'cut');
}

/** @internal Left out of the package's types, whose users may not have zod. */
export function requireShape<Shape>(vendor: Vendor, shape: ZodType<Shape>, json: unknown): Shape {
  const parsed = shape.safeParse(json);
  if (!parsed.success) throw vendorError(vendor, 'malformed');
  return parsed.data;
}

export function tooLargeError({ name }: Vendor, maxBytes: number): VendorError {
  const megabytes = Number((maxBytes / MB).toPrecision(3));
  return new VendorError(
    'malformed',
    `${name} sent a reply that is too large: the limit is ${megabytes} MB.`,
  );
}

interface Evidence {
  status?: number;
  code?: string;
  /** The service's own words. They are quoted on one line, shortened, and without secrets. */
  said?: string;
  retryAfterMs?: number;
}

/** Puts a fault into words: what happened, what the service said, and what to mend. */
export function vendorError(vendor: Vendor, fault: VendorFault, evidence: Evidence = {}): VendorError {
  const [what, advice] = explain(fault, vendor, evidence);
  const label = evidence.status ? `HTTP ${evidence.status}` : evidence.code;
  const said = quote(evidence.said ?? '', vendor.secrets);
  const sentence = `${vendor.name} ${what}${label ? ` (${label})` : ''}${said ? `: "${said}"` : '.'}`;
  const message = advice ? `${sentence} ${advice}` : sentence;
  return new VendorError(fault, message, evidence.retryAfterMs, evidence.status);
}

/** Reads `retry-after-ms`, else `Retry-After` as seconds or as a date. */
export function retryAfterMs(headers: HttpFailure['headers'] = {}): number | undefined {
  const [milliseconds, after] = ['retry-after-ms', 'retry-after'].map((name) => String(headers[name]));
  const wait = [parseFloat(milliseconds!), Number(after || NaN) * 1000, Date.parse(after!) - Date.now()].find(
    Number.isFinite,
  );
  return wait === undefined ? undefined : Math.max(0, wait);
}

function faultOf(status: number, said: string, { model }: Vendor): VendorFault {
  if (SPEND_LIMIT.test(said)) return 'spend-limit';
  if (status === 402 || NO_CREDIT.test(said)) return 'credit';
  if (status === 401 || BAD_KEY.test(said)) return 'auth';
  // No wait helps a request that is larger than the whole limit.
  if (status === 429) return /request too large/i.test(said) ? 'request' : 'rate-limit';
  if (status === 408) return 'timeout';
  if (status >= 500) return 'server';
  if (FILTERED.test(said)) return 'refusal';
  if (said.includes('temperature')) return 'request';
  if (model && (NO_MODEL.test(said) || (status === 404 && /\bmodel\b/i.test(said)))) return 'model';
  return status === 403 ? 'auth' : 'request';
}

function explain(
  fault: VendorFault,
  { settings = {}, model }: Vendor,
  { status = 0, said, retryAfterMs }: Evidence,
): [what: string, advice?: string] {
  const check = (setting?: string) => setting && `Check ${setting}.`;
  const later = retryAfterMs ? `Try again in ${Math.ceil(retryAfterMs / 1000)} s.` : 'Try again later.';
  const isWrongAddress = status === 404 || status === 405 || (status >= 300 && status < 400);
  switch (fault) {
    case 'auth':
      return ['refused the API key', check(settings.apiKey)];
    case 'credit':
      return [
        'says that the account has no credit left',
        `Add credit${settings.apiKey ? `, or change ${settings.apiKey}` : ''}.`,
      ];
    case 'spend-limit':
      return [
        'says that the account has reached its spend limit',
        "Raise that limit in the vendor's console. Until it is raised or resets, every call will fail.",
      ];
    case 'rate-limit':
      return ['says that its rate limit is reached', later];
    case 'model':
      return [
        `does not serve the model ${model}, which is unknown or retired`,
        settings.model && `Set ${settings.model} to a current one.`,
      ];
    case 'refusal':
      return ['refused to answer', 'Try other words.'];
    case 'request':
      if (settings.temperature && said?.includes('temperature')) {
        return ['rejected the temperature', `Unset ${settings.temperature}.`];
      }
      if (status === 404 && settings.model && settings.baseUrl) {
        return [
          `has no such API at that address, or no model ${model}`,
          `Check ${settings.baseUrl} and ${settings.model}.`,
        ];
      }
      return isWrongAddress
        ? ['has no such API at that address', check(settings.baseUrl)]
        : ['rejected the request', settings.model && `The model is ${model} (${settings.model}).`];
    case 'empty':
      return ['gave an empty answer'];
    case 'malformed':
      return ['sent a malformed reply, not the JSON expected', check(settings.baseUrl)];
    case 'timeout':
      return ['timed out without answering'];
    case 'unreachable':
      return ['cannot be reached', check(settings.baseUrl)];
    case 'cut':
      return ['was cut off before its reply was complete'];
    case 'server':
      return ['is overloaded or had a server error', retryAfterMs ? later : undefined];
  }
}

function quote(said: string, secrets: Vendor['secrets']): string {
  if (!said) return '';
  const words = new Redactor(secrets).hide(said).split(/[\s\p{Cc}]+/u, QUOTE_CHARACTERS);
  // Vendors also echo a wrong key with only its middle starred out.
  return oneLine(words.map((word) => (word.includes('***') ? HIDDEN : word)).join(' '), QUOTE_CHARACTERS);
}
