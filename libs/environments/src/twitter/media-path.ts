import tlds from 'tlds';

const SCHEME_OR_PORT = /^(<|\[|[^/]*:)/;
const BARE_HOST = /^(localhost|\d+(\.\d+){3})$/i;

/** An address needs no `https://`, so what begins like a host's name is one. `./` makes anything a path. */
export function isPath(mediaUrl: string): boolean {
  const text = mediaUrl.trim();
  if (text === '' || SCHEME_OR_PORT.test(text)) return false;
  const [, first = '', more] = /^([^/?#]*)([/?#])?/.exec(text)!;
  const ending = /^[^\s.]\S*\.(\p{L}{2,}|xn--[\w-]+)$/u.exec(first)?.[1]?.toLowerCase();
  const isHost = BARE_HOST.test(first) || (ending !== undefined && (more === '/' || tlds.includes(ending)));
  return !isHost;
}
