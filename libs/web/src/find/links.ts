const ADDRESS = String.raw`\]\((?:https?|mailto):(?:[^\s()]|\([^\s()]*\))*\)`;
/** The start of a link may be missing, where a passage was cut inside it. */
const LINK = new RegExp(String.raw`(?:!?\[((?:[^[\]\n]|\[[^[\]\n]{0,40}\]){0,300}))?${ADDRESS}`, 'g');

/** Leaves only the words of Markdown links and images, but for those that `keeps` chooses by their words. */
export function withoutAddresses(text: string, keeps?: (label: string) => boolean): string {
  if (!text.includes('](')) return text;
  return text.replace(LINK, (link, label: string = '') => (keeps?.(label) ? link : label));
}
