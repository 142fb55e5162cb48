import { findReasoning, type IsLiteral, isRecord, readLooseJson, textOutside } from '@world/common';
import type { ModelStep } from './step';

interface Reading {
  steps: ModelStep[];
  /** Why the reply, or what follows these steps, cannot be used. */
  problem?: string;
}

type Fields = Record<string, unknown>;

/** The start of an object that could be a step. Other braces are prose. */
const OBJECT_START = /\{\s*(?:"\w+"|'?(?:step|tool|input|content)'?)\s*:/gi;
const LANDMARK = new RegExp(String.raw`^\**observ(?:e|ation)\**:|${OBJECT_START.source}`, 'gim');
const BEGINS_WITH_JSON = /^(?:```\w*\s+)?[[{]/;
/** An opening block under a name of the model's own, such as `<plan>`, or in a fence that is labelled as thought. */
const PREAMBLE = /^\s*(?:<(\w{1,40})>[^]*?<\/\1>|```(?:think|thought|reason|plan)\w*\n[^]*?\n```)/i;
const OBSERVE = /^\{\s*"step"\s*:\s*"observe"/i;

/** The steps in a model's reply, up to the first that it made up or that cannot be read. */
export function readSteps(reply: string, isCutOff = false): Reading {
  const answer = textOutside(reply, findReasoning(reply, literalsOf(reply)));
  // The prose may be reasoning that had no opening tag, and never reached its closing one.
  if (isCutOff && !BEGINS_WITH_JSON.test(answer.trimStart())) {
    return { steps: [], problem: 'It was cut off.' };
  }
  const { objects, problem } = findObjects(withoutPreamble(answer));
  const steps: ModelStep[] = [];
  for (const fields of objects) {
    const kind = String(fields.step).toLowerCase();
    if (kind === 'observe') {
      return steps.length > 0 ? { steps } : { steps, problem: 'Only the system sends "observe".' };
    }
    const step = toStep(kind, fields);
    if (typeof step === 'string') return { steps, problem: step };
    steps.push(step);
  }
  return { steps, problem: problem ?? (steps.length === 0 ? 'It held no JSON step.' : undefined) };
}

/** A tag is only text between backticks, or inside an object. One that is cut off runs to the end of the reply. */
function literalsOf(reply: string): IsLiteral {
  const starts = new RegExp(OBJECT_START);
  let next = { start: 0, end: 0 };
  return (start, end, from) => {
    while (next.end <= start) {
      starts.lastIndex = Math.max(from, next.end);
      const at = starts.exec(reply)?.index ?? reply.length;
      next = { start: at, end: readLooseJson(reply, at)?.end ?? reply.length };
    }
    return next.start < start || (reply[start - 1] === '`' && reply[end] === '`' && reply[end + 1] !== '`');
  };
}

/**
 * Drops an opening block that only plans, as a later action shows. With no later action, it may wrap the steps
 * themselves.
 */
function withoutPreamble(answer: string): string {
  const [block, name] = PREAMBLE.exec(answer) ?? [];
  if (!block) return answer;
  const rest = answer.slice(block.length);
  const isWrapper = name !== undefined && rest.includes(`<${name}>`);
  // After a made-up observation, it is the later action that must not run.
  const landmark = new RegExp(LANDMARK).exec(rest)?.[0];
  const next = findObjects(rest).objects.find(({ step }) => step !== 'think');
  return !isWrapper && landmark?.startsWith('{') && next && isAction(next) ? rest : answer;
}

const isAction = ({ step }: Fields) => String(step).toLowerCase() === 'action';

function findObjects(reply: string): { objects: Fields[]; problem?: string } {
  const landmarks = new RegExp(LANDMARK);
  const objects: Fields[] = [];
  for (let match; (match = landmarks.exec(reply));) {
    if (!match[0].startsWith('{')) {
      if (objects.some(isAction)) return { objects };
    } else {
      const found = readLooseJson(reply, match.index);
      // Whatever a made-up observation holds, readable or not, it ends the reply.
      if (!found?.value && OBSERVE.test(reply.slice(match.index))) return { objects };
      if (!found) return { objects, problem: 'A step was cut off, or has a quote that is not escaped.' };
      if (!found.value && reply.slice(match.index, found.end).includes('step')) {
        return { objects, problem: 'A step is not valid JSON. Escape the quotes inside strings.' };
      }
      objects.push(...stepsIn(found.value));
      landmarks.lastIndex = found.end;
    }
  }
  return { objects };
}

function stepsIn(value: unknown): Fields[] {
  const candidates: unknown[] = isRecord(value) && Array.isArray(value.steps) ? value.steps : [value];
  return candidates.filter(isRecord).filter(({ step }) => typeof step === 'string');
}

/** The step, or what is wrong with it. */
function toStep(step: string, { tool, input, content }: Fields): ModelStep | string {
  if (step === 'action') {
    const command = (input as Fields | undefined)?.command ?? input;
    if (typeof tool === 'string' && typeof command === 'string') return { step, tool, input: command };
    return 'An action needs "tool" and "input", both strings.';
  }
  if (step !== 'think' && step !== 'output') return `There is no step "${step}".`;
  if (content === undefined || content === null) return `The step "${step}" needs "content".`;
  return { step, content: typeof content === 'string' ? content : JSON.stringify(content) };
}
