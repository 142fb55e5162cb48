import { oneLine } from '@world/common';

const LOOK_ALIKES: Record<string, string> = { '@': '＠', '<': '‹', '>': '›', '&': '＆', '`': 'ˋ' };

/**
 * Quotes an agent's words for a chat channel. Chat services share no way to escape text, but all leave formatting alone
 * in inline code. Some still read mentions, tags and addresses there, so those lose the characters that make them.
 */
export function quote(words: string, length: number): string {
  const harmless = oneLine(words, length)
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
    .replace(/[@<>&`]/g, (character) => LOOK_ALIKES[character]!)
    .replace(/:(?=\/\/)|(?<=\b(?:mailto|tel)):|(?<=\bwww)\.|(?<=\w)\.(?=[a-z]+[/:])/gi, '[$&]')
    .replaceAll('](', '] (')
    // It would escape the closing backtick.
    .replace(/\\$/, '\\ ');
  return `\`${harmless || ' '}\``;
}
