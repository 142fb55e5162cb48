import type { Piece } from '../unwrap/pieces';

export const HISTORY_HEADING = /^#{1,4} ?(?:chat|conversation) history\b/i;
/** An agent may write one such heading itself. A client's template has several. */
export const TEMPLATE_HEADING = /^#{1,4} ?(?:task|guidelines|output):?$/i;
export const REQUEST =
  /^(?:[^.,]{0,100}, )?(?:please |your task is to )?(?:generate|write|give|create|suggest|provide|summari[sz]e|name|analy[sz]e|extract|come up with)\b/i;
/** These need no word about a conversation. */
const WHOLE_REQUEST =
  /^(?:please )?(?:(?:generate|suggest|write) an? (?:\S+ ){0,3}title[.:]?$|summari[sz]e (?:this|these)[.:]?$|analy[sz]e the chat history)/i;
const ROLE =
  /^you are an? [^.]{0,80}\b(?:titles?|summar|classif)|\b(?:output|return|respond with) only (?:a|the) title/i;
const PRODUCT = /\b(?:title|a name|summary|summari[sz]e|tags|follow-up|headline|emoji|search queries)\b/i;
const SUBJECT =
  /\b(?:conversation|chat|dialogue|transcript|messages?|exchange|history|above|below|following)\b|\bthis:/i;

/** Whether a message is a chat client's own request, for a title, say, which comes with the history. */
export function isBackgroundRequest(pieces: readonly Piece[]): boolean {
  const lines = pieces.flatMap((piece) => (piece.kind === 'prose' ? piece.text.slice(0, 400) : []));
  const headings = new Set(lines.filter((line) => TEMPLATE_HEADING.test(line)));
  return lines.some(isRequest) || (headings.size > 1 && lines.some((line) => /guidelines/i.test(line)));
}

function isRequest(line: string): boolean {
  return (
    HISTORY_HEADING.test(line) ||
    WHOLE_REQUEST.test(line) ||
    ROLE.test(line) ||
    (REQUEST.test(line) && PRODUCT.test(line) && SUBJECT.test(line))
  );
}

/** Whether a line opens somebody else's turn, or what a command is imagined to have printed. */
export function isOtherVoice(prose: string): boolean {
  return /^[#*\s[]{0,6}(?:user|human|system|observation|output|results?|response|stdout)(?:\]|\*{0,2}:)/i.test(
    prose,
  );
}

/** Whether a line opens a user's turn in a transcript. Nothing after one was typed for this OS. */
export function isUsersTurn(prose: string): boolean {
  return /^\W{0,6}(?:user|human)\W{0,2}[:\]]/i.test(prose);
}
