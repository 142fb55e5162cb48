import { parseWebUrl, type WebError } from '@world/web';

/** Says what is wrong with an address, if anything. */
export function checkUrl(text: string): string | undefined {
  try {
    parseWebUrl(text);
  } catch (error) {
    return (error as WebError).message;
  }
}
