import { judge } from './judge';

const TITLES = {
  twice: 'Ran twice',
  lost: 'Acknowledged but lost',
  misreported: 'Reported as not run although they ran',
  hung: 'Hung',
};
const MOST_SHOWN = 20;

/** Judges a result of `runChaos`. `offences` describes what went wrong, and is empty if nothing did. */
export function report({ commands, faults, crashes }) {
  const verdicts = Object.entries(judge(commands));
  const endings = commands.map(({ replies }) => replies.at(-1).status ?? 'no outcome');
  const unknown = endings.filter((ending) => ending === 'unknown').length;
  const offences = [
    ...verdicts.flatMap(([kind, offenders]) => [
      ...offenders.slice(0, MOST_SHOWN).map((command) => `${TITLES[kind]}: ${describe(command)}`),
      ...(offenders.length > MOST_SHOWN ? [`${TITLES[kind]}: ${offenders.length - MOST_SHOWN} more.`] : []),
    ]),
    ...crashes.map(({ name, output }) => `Ended by itself: ${name}\n${output}`),
  ];
  const summary = [
    `Faults: ${faults.length} (${tally(faults.map(({ kind }) => kind))})`,
    `Commands: ${commands.length} (${tally(endings)})`,
    ...verdicts.map(([kind, offenders]) => `${TITLES[kind]}: ${offenders.length}`),
    `Ended unknown: ${unknown} (${((100 * unknown) / commands.length).toFixed(2)}%)`,
  ];
  return { offences: offences.join('\n\n'), summary: summary.join('\n') };
}

function describe({ line, agent, request, runs, replies }) {
  const how = [
    agent.agent,
    request.stream && 'streamed',
    request.headers['Idempotency-Key'] && 'with an Idempotency-Key',
    request.content !== line && `in "${request.content}"`,
  ];
  const lines = replies.map(({ at, status, text, isLookUp }) =>
    ['  -', at, isLookUp && 'jobs show:', status && `[${status}]`, text.replace(/\s+/g, ' ').slice(-400)]
      .filter(Boolean)
      .join(' '),
  );
  return [`${line} (${how.filter(Boolean).join(', ')}); effects: ${runs}`, ...lines].join('\n');
}

function tally(names) {
  return [...new Set(names)]
    .sort()
    .map((name) => `${name} ${names.filter((other) => other === name).length}`)
    .join(', ');
}
