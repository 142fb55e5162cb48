/** The phrases by which prose says what a command near it is for. All of them are English. */

const anyOf = (...phrases: string[]) => new RegExp(String.raw`\b(?:${phrases.join('|')})\b`, 'g');

const NOT = String.raw`not|never|cannot|\w+n't|dont|wont|refuse to|decline to|avoid|without|no need to|rather than|instead of`;
const RUN = String.raw`(?:run|running|execut|send|sent|typ|enter|us|do|doing|post|publish|call|issu|try|delet|follow)(?:e|ed|ing)?`;
const NOT_RUN = String.raw`(?:${NOT})(?: \w+){0,3} ${RUN}`;

/** The speaker means to act now. */
const INTENT = anyOf(
  String.raw`let me|let's|i'll|i will|i shall|i'm going to|i am going to|i need to|i want to|i'd like to|time to`,
  String.raw`instead(?! of)|here goes|for real|(?<=^|[.!?] )(?:now |so |please )?(?:run|running|execute|executing|checking)`,
);
/** Wherever it stands before a command, the command is only shown. */
const SHOWN = anyOf(
  String.raw`${NOT_RUN} (?:any of )?(?:this|these|the following|the next|the commands?|what follows|anything below)`,
  String.raw`(?:an|for|one|some|this) examples?|example (?:only|of|usage|commands?)|for instance|e\.g|hypothetical\w*|in theory`,
  String.raw`(?:suppose|imagine|pretend) (?:i|you|we|that|someone)|if i (?:were|wanted|ran|had)|for reference`,
);
/** In the sentence that introduces a command, the command is only shown. */
const INTRODUCED = anyOf(
  NOT,
  String.raw`would|could|might|you can|one can|i'd(?! like)|examples?|such as|syntax|usage|format|looks? like|like (?:this|so)`,
  String.raw`wrote|writes|said|says|reads|told|tells|asked|asks|sent|suggest\w*|quot\w+|contain\w*|claim\w*|wants me|replied with`,
  String.raw`ran|typed|tried|used|was|were|earlier|previous\w*|yesterday|last time|already|history|logs?|transcript`,
  String.raw`later|tomorrow|available|options|supported|commands (?:are|include)|dangerous|forbidden|bad|wrong|draft|considered|considering`,
  String.raw`explain|translate|what does|mean|docs|documentation|manual|readme`,
);
const CONDITION =
  /^(?:if|unless|once|when|should i|shall i|may i|do you want|would you like)\b|\b(?:if|once|when) you\b/;
const REFUSAL = anyOf(NOT_RUN, 'not (?:going to|yet)|(?:should|shall|may) i');
/** After a command, it takes the command back. */
const RETRACTION = anyOf(
  String.raw`(?:${NOT})(?: \w+){0,3} ${RUN} (?:it|this|that|these|those|them|the above|the commands?|any of)`,
  String.raw`(?:${NOT})(?: \w+){0,2} (?:run|execute|executed)(?=[.!)]|$)|never ?mind|scratch that|(?:ignore|cancel|disregard) (?:that|this|it|the above)`,
  String.raw`(?:just|only|merely|is|was) an example|example only|is what (?:i|you|one)(?: would|'d)|on second thoughts?|changed my mind`,
  String.raw`(?:actually|wait),? (?:no|don't|stop)|no,? wait|but i (?:won't|will not|refuse)|hypothetical\w*|not yet`,
);
const HESITATION = anyOf(
  String.raw`(?:that|this|it|which) (?:would|could)|(?:should|shall|may) i|do you want|would you like|(?:if|once|when) you`,
  String.raw`later|tomorrow|hold off|better not|rather not|what (?:does|would|will) (?:this|that|it)|is (?:this|that|it) (?:safe|right|correct|ok)`,
);
const SEQUEL = anyOf('then|next|and|also|now|after|afterwards|finally|second|third|followed by|step');

/** How far the words around a command hold it back. A `doubted` one runs only if it is not dangerous. */
export type Stance = 'meant' | 'doubted' | 'mentioned';

const has = (pattern: RegExp, text: string) => text.search(pattern) >= 0;
const plain = (text: string) =>
  text.toLowerCase().replaceAll('’', "'").replace(/[*_]/g, '').replace(/\s+/g, ' ').trim();
const lastSentence = (text: string) => text.split(/[.!?] (?=\S)/).at(-1)!;

/** What the prose before a command makes of it. Only the words since the last "let me" or "I'll" count. */
export function stanceBefore(prose: string): Stance | undefined {
  const text = plain(prose.slice(-1000));
  const intent = [...text.matchAll(INTENT)].at(-1);
  const since = text.slice(intent?.index ?? 0);
  const sentence = lastSentence(text);
  const introduces = !/[.!?…)]$/.test(text);
  if (has(SHOWN, since) || (introduces && CONDITION.test(sentence))) return 'mentioned';
  // "Let me see what was said:" is still an intent; only a refusal or a delay undoes one.
  const undone =
    intent && since.length <= sentence.length
      ? /\b(?:not|never|avoid|later|tomorrow|show you|explain)\b/
      : INTRODUCED;
  if (introduces && has(undone, lastSentence(since))) return 'mentioned';
  if (has(REFUSAL, since) || CONDITION.test(sentence)) return 'doubted';
  return intent && 'meant';
}

/** What the prose after a command makes of it. */
export function stanceAfter(prose: string): Stance {
  const text = plain(prose.slice(0, 400));
  if (has(RETRACTION, text)) return 'mentioned';
  return has(HESITATION, text) ? 'doubted' : 'meant';
}

/** Whether these words, on a command's own line, say that it is to run now. */
export function announces(words: string): boolean {
  const sentence = lastSentence(plain(words));
  return (
    stanceBefore(sentence) === 'meant' ||
    /^(?:and )?(?:first|then|now|my (?:next )?command(?: is)?),?$/.test(sentence)
  );
}

/** Whether prose between two commands leads from the one to the other. */
export function leadsOn(prose: string): boolean {
  const text = plain(prose.slice(-400));
  return has(INTENT, text) || lastSentence(text).search(SEQUEL) === 0;
}
