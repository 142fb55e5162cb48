/** Special tokens of the common chat templates, and the fences inside which they are only text. */
const MARK =
  /^ {0,3}```|<[|｜][\w▁.-]{1,40}[|｜]>|<\/?s>|<(?:start|end)_of_turn>|<[be]os>|\[\/?(?:INST|TOOL_CALLS|ARGS)\]/gm;
const END_OF_TURN =
  /eot|eom|im_end|end_?of_?te|end.of.(?:turn|sentence)|<\/s>|<eos>|\|(?:return|call)\||\[INST/i;
const START_OF_TURN = /start_header_id|im_start|start_of_turn|\|start\|/;
const ROLE_TOKEN = /^<[|｜](user|system|assistant|observation)[|｜]>$/i;
const OWN_ROLES = /^(?:assistant|model|)$/i;
const THOUGHT_TAG = /<(\/?)(?:think|thinking|thought|reasoning)>|\[(\/?)THINK\]/gi;

/** What the model said aloud in its own turn: no template tokens, hidden channels or imagined next turns. */
export function ownTurn(message: string): string {
  return afterOpeningThought(withoutTemplateTokens(message));
}

function withoutTemplateTokens(message: string): string {
  let said = '';
  let hasSpoken = false;
  let aloud = true;
  let inFence = false;
  let at = 0;
  for (const { 0: mark, index } of message.matchAll(MARK)) {
    const end = index + mark.length;
    if (mark.endsWith('```')) inFence = !inFence && !/^[^\n]{0,400}```/.test(message.slice(end, end + 403));
    if (index < at || mark.endsWith('```') || (inFence && !/```$/.test(message.slice(index - 3, index))))
      continue;
    if (isSpokenOf(message, index, end)) continue;

    const words = aloud ? message.slice(at, index) : '';
    said += `${words}\n`;
    hasSpoken ||= /\S/.test(words);
    const header = /^ ?(\w*)(?: to=([\w.-]+))?(?: ?json)?/.exec(message.slice(end, end + 200))!;
    const hasHeader = START_OF_TURN.test(mark) || /\|(?:channel|constrain)\|/.test(mark);
    const role = START_OF_TURN.test(mark) ? header[1] : ROLE_TOKEN.exec(mark)?.[1];
    at = end + (hasHeader ? header[0].length : 0);

    if (role !== undefined) aloud = OWN_ROLES.test(role);
    if (mark.includes('INST')) aloud = mark === '[/INST]';
    if (hasSpoken && (END_OF_TURN.test(mark) || (role !== undefined && !aloud))) return said;
    if (mark.includes('|channel|')) aloud = header[1] !== 'analysis';
    if (hasHeader && header[2] && aloud) said += `<function=${header[2]}>`;
  }
  return aloud ? said + message.slice(at) : said;
}

/** Some templates open the thought for the model, so that only its closing tag is seen. */
function afterOpeningThought(message: string): string {
  for (const { 0: tag, 1: slash, 2: bracketSlash, index } of message.matchAll(THOUGHT_TAG)) {
    const closes = Boolean(slash ?? bracketSlash);
    if (
      closes &&
      isSpokenOf(message, index, index + tag.length) &&
      !/[.!?] $/.test(message.slice(index - 2, index))
    )
      continue;
    return closes ? message.slice(index + tag.length) : message;
  }
  return message;
}

/** A token that stands among words, or at the end of quoted ones, is being spoken of and did not leak. */
function isSpokenOf(message: string, start: number, end: number): boolean {
  const before = message.slice(Math.max(0, start - 2), start);
  const after = message.slice(end, end + 2);
  return /^["'`”]/.test(after) || (/^[^\s>\]] $/.test(before) && /^(?: [\p{L}]|[?.,])/u.test(after));
}
