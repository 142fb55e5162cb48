const NAMED_KEYS = [
  ...'Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown'.split(' '),
  ...'ArrowUp ArrowDown ArrowLeft ArrowRight Control Shift Alt Meta'.split(' '),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];
const OTHER_NAMES = {
  return: 'Enter',
  esc: 'Escape',
  spacebar: 'Space',
  del: 'Delete',
  ins: 'Insert',
  pgup: 'PageUp',
  pgdn: 'PageDown',
  pgdown: 'PageDown',
  ...Object.fromEntries(
    ['Up', 'Down', 'Left', 'Right'].flatMap((side) =>
      [side, `${side}arrow`].map((name) => [name.toLowerCase(), `Arrow${side}`]),
    ),
  ),
  ctrl: 'Control',
  option: 'Alt',
  // Whoever writes cmd+a means the key for shortcuts, which depends on the system.
  cmd: 'ControlOrMeta',
  command: 'ControlOrMeta',
};
const KEYS = new Map([
  ...NAMED_KEYS.map((key) => [key.toLowerCase(), key] as const),
  ...Object.entries(OTHER_NAMES),
]);
const MODIFIERS = new Set(['Control', 'ControlOrMeta', 'Shift', 'Alt', 'Meta']);
const CHARACTER = /^[!-~]$/;
/** A modifier or two and the longest name fit well within this. */
const MAX_LENGTH = 60;
const UNKNOWN =
  'That is not a key. Give one key, such as Enter, Tab, Escape, Space, Backspace, ArrowDown, PageDown, End, a or Control+a. To type text, use `browser fill`.';
const NO_CLIPBOARD = 'The clipboard cannot be used. To put text in a field, use `browser fill`.';

/** The key as Playwright names it, such as `Control+a` for `ctrl-A`. */
export function parseKey(typed: string): string | undefined {
  if (typed === ' ') return 'Space';
  if (typed.length > MAX_LENGTH) return undefined;
  const whole = keyNamed(typed.trim());
  if (whole) return whole;
  const parts = typed.trim().split(/(?<=\w) *[+-] *(?=.)/);
  const key = keyNamed(parts.pop()!);
  const modifiers = parts.map(keyNamed);
  if (!key || !modifiers.every((name) => name && MODIFIERS.has(name))) return undefined;
  const letter = modifiers.includes('Shift') ? key.toUpperCase() : key.toLowerCase();
  return [...modifiers, key.length === 1 ? letter : key].join('+');
}

/** What is wrong with the name of a key, if anything. It never repeats the name, which may be part of a password. */
export function checkKey(typed: string): string | undefined {
  const key = parseKey(typed);
  if (!key) return UNKNOWN;
  return usesClipboard(key) ? NO_CLIPBOARD : undefined;
}

/** Whether the key adds a character to a field or takes one away. */
export function isEditingKey(key: string): boolean {
  return /^(?:Shift\+)?(?:.|Space|Backspace|Delete)$/.test(key);
}

function keyNamed(name: string): string | undefined {
  return CHARACTER.test(name) ? name : KEYS.get(name.toLowerCase().replace(/[ _-]/g, ''));
}

/** All the tabs of one Chromium share a clipboard, so pasting would show one agent what another had copied. */
function usesClipboard(key: string): boolean {
  return /(?:Control|Meta).*\+v$|Shift.*\+Insert$/i.test(key);
}
