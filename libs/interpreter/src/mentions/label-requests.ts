import { HISTORY_HEADING, isUsersTurn, REQUEST, TEMPLATE_HEADING } from './background';

// `isBackgroundRequest` errs towards running no command. Among tasks in plain words, "Summarize the following" is
// real work, so these ask for more: the thing that is wanted has to be a label, and it has to be for the chat itself.

/** Clients put their request first or last, and keep it short. */
const LONGEST_REQUEST = 600;
const LONGEST_INSTRUCTION = 2000;
const LABEL =
  /\b(?:title|a name|name (?:this|the|our)|tags|follow-up (?:questions|prompts|suggestions)|search queries)\b/i;
const CHAT =
  /\b(?:(?:th(?:is|e)|our|an?|user's) (?:(?:following|above|whole|given|current|new) )?(?:conversation|chat|discussion|dialogue)|(?:chat|conversation) (?:title|history))\b(?! (?:assistant|app|bot|room|group|between|from)\b)/i;
const OTHER_REQUEST = /^(?:title (?:this|the|our)|what(?: would be| is|'s) a good title)\b/i;
const INSTRUCTION = /\b(?:generat|creat|writ|suggest|provid|summari[sz])(?:e|es|s|ing)?\b/i;
const FIRST_MESSAGE = /\b(?:user's (?:first )?(?:message|query|prompt)|the first message)\b/i;
/** A persona may be told to give titles as a part of its work. */
const STANDING_RULE = /\b(?:every|each|always|when|whenever|if|also)\b/i;
const FURTHER_WORK =
  /(?:^|[.,;] |\b(?:and|then) )(?:save|store|post|tweet|send|e?mail|publish|share|append|put)\b|\b(?:in|to|as|into) (?:an?|my|the) (?:new )?(?:notes?|files?)\b|https?:|\w\.(?:txt|md|pdf|docx|json|csv|log)\b/i;
/** The fixed words of Open WebUI, NextChat and LobeChat that follow none of these patterns. */
const KNOWN =
  /^### Task:\s+You are an autocompletion system|^Your task is to reflect the speaker's likely facial expression|to use as a prompt for future context|直接返回这句话的简要主题|用作后续的上下文提示|总结上述对话为.{0,12}标题|将用户的会话总结为.{0,12}标题/;

/** Whether a user message is a chat client's own request for a title, tags or the like, and so no task of the user's. */
export function isLabelRequest(message: string): boolean {
  const text = message.trim();
  const opening = text.slice(0, LONGEST_REQUEST);
  const closing = text
    .slice(-LONGEST_REQUEST)
    .split(/\n\s*\n/)
    .at(-1)!;
  return (
    isTemplate(text) ||
    [opening.split(/\n\s*\n/)[0]!, closing].some(asksForLabel) ||
    [opening, closing].some((part) => KNOWN.test(part))
  );
}

/** Whether a system message asks for such a thing. The user message is then only the material, often the last task. */
export function isLabelInstruction(message: string): boolean {
  if (message.length > LONGEST_INSTRUCTION) return false;
  const opening = message.trim().split(/\n\s*\n/)[0]!;
  const asks = (sentence: string) =>
    INSTRUCTION.test(sentence) &&
    LABEL.test(sentence) &&
    (CHAT.test(sentence) || FIRST_MESSAGE.test(sentence)) &&
    !STANDING_RULE.test(sentence);
  return KNOWN.test(opening) || (sentencesOf(opening).some(asks) && !FURTHER_WORK.test(opening));
}

/** Open WebUI wraps a user's question about documents in the same headings, but quotes no history with it. */
function isTemplate(text: string): boolean {
  const lines = text.split('\n').map((line) => line.trim());
  const hasHistory = lines.some((line) => HISTORY_HEADING.test(line)) && LABEL.test(lines[1] ?? '');
  return TEMPLATE_HEADING.test(lines[0]!) && (lines.includes('<chat_history>') || hasHistory);
}

function asksForLabel(paragraph: string): boolean {
  const lines = paragraph.split('\n');
  const quotedFrom = lines.findIndex(isUsersTurn);
  const own = lines.slice(0, quotedFrom < 0 ? undefined : quotedFrom).join('\n');
  const first = sentencesOf(own)[0]!;
  // The label may be in a list below, as in "Analyze this conversation and provide:".
  const wanted = first.endsWith(':') ? own : first;
  const isRequest = REQUEST.test(first) || OTHER_REQUEST.test(first);
  return isRequest && CHAT.test(first) && LABEL.test(wanted) && !FURTHER_WORK.test(own.split(': ')[0]!);
}

const sentencesOf = (text: string) => text.split(/(?<=[.?!]) |\n/).map((sentence) => sentence.trim());
