import { isWithin } from '@world/common';
import type { Variables } from './settings-reader';

const PREFIX = 'WORLD';
/** Names like ours that are known to be somebody else's: our installer's, PyTorch's, and some that many programs read. */
const OTHERS = /^(WORLD_SIZE|DATA_DIR|PUBLIC_URL|TWITTER_URL|(SERVER|WORKER)_.*)$/;
/** Kubernetes sets these for each service, and `<SERVICE>_PORT` to an address. */
const SERVICE_LINK = {
  name: /_SERVICE_(HOST|PORT)(_|$)|_PORT_\d+_(TCP|UDP|SCTP)/,
  value: /^(tcp|udp|sctp):\/\//,
};

/** How other programs and the vendors' consoles end a name, and how we do. */
const OTHER_ENDINGS = {
  API_BASE: 'BASE_URL',
  API_URL: 'BASE_URL',
  API_BASE_URL: 'BASE_URL',
  API_KEY: 'KEY',
  API_TOKEN: 'API_KEY',
  MODEL_NAME: 'MODEL',
  MODEL_ID: 'MODEL',
  TOKEN_SECRET: 'SECRET',
  CONSUMER_KEY: 'API_KEY',
  CONSUMER_SECRET: 'API_SECRET',
};

/** A name as its words, in capitals. */
type Words = readonly string[];

/** The ways to get a setting's name wrong, the surest first. */
const MISTAKES: ((given: Words, setting: Words) => boolean)[] = [
  (given, setting) => hasSlips(0, given, setting),
  (given, setting) => hasSlips(0, given, [PREFIX, ...setting]) || lacksPrefix(given, setting),
  (given, setting) => hasSlips(1, given, setting),
  (given, setting) => hasSlips(2, given, setting),
  (given, setting) => given[0] === PREFIX && hasSlips(1, given.slice(1), setting),
  lacksWord,
  (given, setting) => inOurWords(given).includes(setting.join('_')),
];

/** A sentence for each variable that was probably meant as one of these settings, unless it is `used` as it is. It shows no value. */
export function describeNearMisses(
  variables: Variables,
  settings: readonly string[],
  used: ReadonlySet<string>,
): string[] {
  const known = settings.map((name) => ({ name, words: wordsOf(name) }));
  return Object.entries(variables).flatMap(([name, value]) => {
    if (!value?.trim() || settings.includes(name) || used.has(name) || isOthers(name, value)) return [];
    // Windows finds a variable whatever the case of its name.
    if (settings.includes(name.toUpperCase()) && variables[name.toUpperCase()] === value) return [];

    const given = wordsOf(name);
    const meant = MISTAKES.map((isMistake) => known.filter(({ words }) => isMistake(given, words))).find(
      (found) => found.length > 0,
    );
    const problem = `${/^\w+$/.test(name) ? name : JSON.stringify(name)} is not a setting, so it is ignored.`;
    if (meant) return `${problem} Did you mean ${meant.map((setting) => setting.name).join(' or ')}?`;
    return name.startsWith(`${PREFIX}_`) ? `${problem} The settings are listed in .env.example.` : [];
  });
}

function isOthers(name: string, value: string): boolean {
  return (
    OTHERS.test(name) ||
    SERVICE_LINK.name.test(name) ||
    (name.endsWith('_PORT') && SERVICE_LINK.value.test(value))
  );
}

function wordsOf(name: string): Words {
  return name.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Short names are near each other by chance: `POST` is no `PORT`. */
function hasSlips(slips: 0 | 1 | 2, given: Words, setting: Words): boolean {
  const [typed, right, first] = [given.join(''), setting.join(''), setting[0]!];
  if (slips === 0) return typed === right;
  const isLongEnough = Math.min(typed.length, right.length) >= (slips === 1 ? 7 : 12);
  // `OPENAI_API_KEY_2` is a second one, kept on purpose.
  const isSpare = given.length > setting.length && setting.every((word, at) => given[at] === word);
  return isLongEnough && !isSpare && beginsLike(typed, first) && isWithin(slips, typed, right);
}

/** The first word says whose a variable is, so a short one must be nearly right: `EXA` is no `EXO`, nor `EVENT` an `AGENT`. */
function beginsLike(typed: string, word: string): boolean {
  const slips = word.length <= 3 ? 0 : word.length <= 8 ? 1 : 2;
  return [-1, 0, 1].some((more) => isWithin(slips, typed.slice(0, word.length + more), word));
}

/** A single word, such as `URL` or `PLUGINS`, could be anybody's. */
function lacksPrefix(given: Words, setting: Words): boolean {
  return setting[0] === PREFIX && setting.length > 2 && hasSlips(0, given, setting.slice(1));
}

/** As in `OPENAI_KEY` or `WEB_TIMEOUT`. The first word must be there. */
function lacksWord(given: Words, setting: Words): boolean {
  const without = (at: number) => setting.filter((_word, index) => index !== at);
  return setting.length > 2 && setting.some((_word, at) => at > 0 && hasSlips(0, given, without(at)));
}

function inOurWords(given: Words): string[] {
  const name = given.join('_');
  return Object.entries(OTHER_ENDINGS)
    .filter(([theirs]) => name.endsWith(`_${theirs}`))
    .map(([theirs, ours]) => name.slice(0, -theirs.length) + ours);
}
