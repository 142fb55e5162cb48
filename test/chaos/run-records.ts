import { idsIn } from './effects';
import { poll } from './settle';

const UNLISTED = { status: 'skipped', text: 'No run lists it.' };

/** Waits for the hosted runs to end, and adds what each then says to the replies of its task and its commands. */
export async function awaitRuns(tasks, operator, effects, signal) {
  const hasEnded = ({ ended_at }) => ended_at;
  let runs;
  await poll(async () => (runs = await operator.runs(signal)).every(hasEnded), signal);

  const runIds = new Map();
  for (const { id, task } of runs) {
    const [taskId] = idsIn(task);
    effects.count(taskId);
    runIds.set(taskId, id);
  }
  for (const task of tasks) {
    addReplies(task, runIds.has(task.id) ? await operator.run(runIds.get(task.id), signal) : undefined);
  }
}

/** `run` is as the admin API shows it, if the task has one. A command's reply is what the model was shown. */
function addReplies(task, run) {
  const steps = run?.steps ?? [];
  const observations = steps.filter((_, index) => steps[index - 1]?.step === 'action');
  for (const [index, { commands }] of task.actions.entries()) {
    const { at, content, commands: listed = [] } = observations[index] ?? {};
    const isUnderWay = run && !run.ended_at && index === observations.length;
    for (const [place, command] of commands.entries()) {
      const { status, job } = listed[place] ?? {};
      const other = isUnderWay ? { status: 'pending', text: 'Its run has not ended.' } : UNLISTED;
      command.replies.push(status ? { at: at.slice(11, 23), status, job, text: content } : other);
    }
  }
  if (!run) return;

  const { id, status, reason, detail, waiting_for: awaited, ended_at: endedAt } = run;
  const isComplete = status === 'completed' && observations.length === task.actions.length;
  task.replies.push({
    // No fault is a reason for a run to stop, or to leave out a step.
    status: !endedAt || isComplete ? status : reason === 'spend-cap' ? reason : 'abandoned',
    text: `${id} is ${status} after ${observations.length} actions. ${detail ?? awaited?.command ?? ''}`,
    hung: !endedAt,
    isLookUp: true,
  });
}
