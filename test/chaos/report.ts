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
  const endingOf = ({ replies }) => replies.at(-1).status ?? 'no outcome';
  const count = (title, some) => `${title}: ${some.length} (${tally(some.map(endingOf))})`;
  const [tasks, others] = [
    commands.filter(({ actions }) => actions),
    commands.filter(({ actions }) => !actions),
  ];
  const unknown = others.filter((command) => endingOf(command) === 'unknown').length;
  const offences = [
    ...verdicts.flatMap(([kind, offenders]) => [
      ...offenders.slice(0, MOST_SHOWN).map((command) => `${TITLES[kind]}: ${describe(command)}`),
      ...(offenders.length > MOST_SHOWN ? [`${TITLES[kind]}: ${offenders.length - MOST_SHOWN} more.`] : []),
    ]),
    ...crashes.map(({ name, output }) => `Ended by itself: ${name}\n${output}`),
  ];
  const summary = [
    `Faults: ${faults.length} (${tally(faults.map(({ kind }) => kind))})`,
    count(
      'Commands in requests',
      others.filter(({ task }) => !task),
    ),
    count('Tasks for hosted runs', tasks),
    count(
      'Commands in those tasks',
      others.filter(({ task }) => task),
    ),
    ...verdicts.map(([kind, offenders]) => `${TITLES[kind]}: ${offenders.length}`),
    `Ended unknown: ${unknown} (${((100 * unknown) / others.length).toFixed(2)}%)`,
  ];
  return { offences: offences.join('\n\n'), summary: summary.join('\n') };
}

function describe({ line, agent, task, request, runs, replies }) {
  const how = [
    agent.agent,
    task && `for the task ${task.id}`,
    request.stream && 'streamed',
    request.headers['Idempotency-Key'] && 'with an Idempotency-Key',
    request.content !== line && `in "${request.content}"`,
  ];
  const lines = replies.map(({ at, status, text, isLookUp }) =>
    ['  -', at, isLookUp && 'looked up:', status && `[${status}]`, text.replace(/\s+/g, ' ').slice(-400)]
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
