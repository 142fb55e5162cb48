const SITE = String.raw`(?:https?://)?(?:(?:www|mobile)\.)?(?:x|twitter)\.com`;
const POST = new RegExp(
  String.raw`^(?:#?(\d{1,20})|${SITE}/(?:\w+|i/web)/status(?:es)?/(\d{1,20})(?:[/?#].*)?)$`,
  'i',
);
const PROFILE = new RegExp(String.raw`^${SITE}/@?(\w+)(?:[/?#].*)?$`, 'i');
/** Wide enough for every back end: the local timeline's handles hold more than X's do. */
const HANDLE = /^@?([\p{L}\p{M}\p{N}_./~-]{1,160})$/u;

/** The id in `4021`, `#4021` or a post's URL. */
export function postIdIn(text: string): string | undefined {
  const match = POST.exec(text.trim());
  return match?.[1] ?? match?.[2];
}

/** The handle in `name`, `@name` or a profile's URL. */
export function handleIn(text: string): string | undefined {
  return (PROFILE.exec(text.trim()) ?? HANDLE.exec(text.trim()))?.[1];
}

export function checkPostId(text: string, subject = 'A post'): string | undefined {
  return postIdIn(text) ? undefined : `${subject} must be given as an id, such as 4021, or as a post's URL.`;
}

export function checkHandle(text: string): string | undefined {
  return handleIn(text)
    ? undefined
    : "An account must be given as a handle, such as @example_bot, or as a profile's URL.";
}
