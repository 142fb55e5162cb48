/** "Nothing ran now" is said of a replay, and denies nothing about the first attempt. */
const NOTHING_RAN =
  /\bnothing (ran|was (run|posted|changed))\b(?! (now|again|this time))|\b(did|was) not run\b(?! again)/i;

function saysNotRun({ status, text }) {
  if (status === 'denied' || status === 'skipped') return true;
  // A screen is shared by the commands of a message, and these words are about the one that failed.
  return (status === undefined || status === 'error') && NOTHING_RAN.test(text);
}

/** The last reply must be true for good. An earlier one, after which the client tried again, only when it was given. */
function isMisreported({ replies, runs }) {
  const answers = replies.filter(({ isLookUp }) => !isLookUp);
  return (
    (runs > 0 && [answers.at(-1), replies.at(-1)].some((reply) => reply && saysNotRun(reply))) ||
    replies.some(
      (reply, index) =>
        saysNotRun(reply) &&
        (reply.runsSoFar > 0 || replies.slice(0, index).some(({ status }) => status === 'ok')),
    )
  );
}

/**
 * Sorts out the commands that broke a promise. Each has `runs`, the times that its effect was seen, and `replies` in
 * order, as `{status, text, hung, runsSoFar, isLookUp}`. A read may run any number of times, whatever its replies say.
 */
export function judge(commands) {
  const writes = commands.filter(({ isRead }) => !isRead);
  const hasStatus = ({ replies }, wanted) => replies.some(({ status }) => status === wanted);
  return {
    twice: writes.filter(({ runs }) => runs > 1),
    lost: commands.filter(
      (command) =>
        (hasStatus(command, 'ok') && command.runs === 0) ||
        hasStatus(command, 'missing') ||
        hasStatus(command, 'abandoned'),
    ),
    misreported: writes.filter(isMisreported),
    hung: commands.filter(({ replies }) => replies.some(({ hung }) => hung)),
  };
}
