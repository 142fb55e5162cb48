import { setTimeout as sleep } from 'node:timers/promises';
import { HUNG_AFTER_MS, send } from './client';
import { idsIn, pagesOf } from './effects';

const LOOK_AGAIN_MS = 250;

/** Repeats a step until it gives something, or for as long as a reply may take. */
export async function poll(step, signal) {
  const deadline = Date.now() + HUNG_AFTER_MS;
  for (;;) {
    const result = await step();
    if (result || Date.now() > deadline) return result;
    await sleep(LOOK_AGAIN_MS, undefined, { signal });
  }
}

/** Gives a function that runs an agent's read on a healed stack, and gives its screen. */
export function readerFor(balancer, { key, agent }, signal) {
  return async (content, headers) => {
    let reply;
    const ask = async () =>
      (reply = await send(balancer, { key, agent }, { content, headers })).commands?.[0];
    if (await poll(ask, signal)) return reply.screen;
    throw new Error(`"${content}" gets no answer, though all has healed: ${reply.error ?? reply.screen}`);
  };
}

/** Waits until a new command runs. One that never does has hung, whatever its replies say. */
export async function awaitRecovery(workload, agent, signal) {
  let probe;
  const succeeds = async () => {
    probe = workload.add(agent, 'lab make', 0);
    return (await workload.send([probe])).commands?.[0]?.status === 'ok';
  };
  if (!(await poll(succeeds, signal))) probe.replies.push({ text: 'The stack did not recover.', hung: true });
}

/** Waits for one agent's jobs to end, and adds what `jobs show` then says to the replies of their commands. */
export async function awaitJobs(commands, read, signal) {
  const waiting = await jobsOf(commands, read);
  await poll(async () => {
    for (const [job, { replies }] of waiting) {
      const text = await read(`jobs show ${job}`, { 'X-World-Frame': 'none' });
      const status = /^Job \w+, (\w+)/.exec(text)?.[1] ?? (/no job/.test(text) ? 'missing' : 'pending');
      if (status === 'pending') continue;
      waiting.delete(job);
      // A resend may rightly run a command whose earlier job was called off, so that job's failure proves nothing.
      const isLatest = replies.findLast(({ isLookUp }) => !isLookUp).job === job;
      if (isLatest || status === 'ok' || status === 'missing') replies.push({ status, text, isLookUp: true });
    }
    return waiting.size === 0;
  }, signal);
  for (const [job, { replies }] of waiting) replies.push({ text: `Job ${job} never ended.`, hung: true });
}

/** The commands by the ids of their jobs: those that replies named, and those that only `jobs list` shows. */
async function jobsOf(commands, read) {
  const jobs = new Map(commands.flatMap((command) => command.replies.map(({ job }) => [job, command])));
  jobs.delete(undefined);
  for await (const page of pagesOf('jobs list', read)) {
    for (const [line, job] of page.matchAll(/^Job (\w+),.*/gm)) {
      const [named] = idsIn(line);
      const command = commands.find(({ id }) => id === named);
      // A task is judged by its run, and a wait has no effect.
      if (command && !command.actions) jobs.set(job, command);
    }
  }
  return jobs;
}
