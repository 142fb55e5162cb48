import { type DestinationStream, levels } from 'pino';

interface Line {
  level: number;
  time: number;
  msg: string;
  context?: string;
  stack?: string;
  [detail: string]: unknown;
}

const UNSHOWN = ['pid', 'hostname'];
/** A message may quote an agent or a web page, which must not be able to steer the terminal. */
const CONTROLS = /(?![\n\t])\p{Cc}/gu;

/** The log for a person at a terminal: plain lines, written at once. Requests would push the banner off the screen. */
export function terminalLog({ showsRequests }: { showsRequests: boolean }): DestinationStream {
  return {
    write(json) {
      const line = JSON.parse(json) as Line;
      if (line.msg === 'request' && !showsRequests) return;
      process.stdout.write(`${plain(line).replace(CONTROLS, '')}\n`);
    },
  };
}

function plain({ level, time, msg, context, stack, ...rest }: Line): string {
  const details = Object.entries(rest)
    .filter(([name]) => !UNSHOWN.includes(name))
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const clock = new Date(time).toTimeString().slice(0, 8);
  const words = [clock, levels.labels[level], context && `${context}:`, msg, ...details];
  return words.filter(Boolean).join(' ') + (stack ? `\n${stack}` : '');
}
