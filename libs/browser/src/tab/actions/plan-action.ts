import { shorten } from '@world/common';
import { hash } from 'node:crypto';
import type { Page } from 'playwright-core';
import { BrowserError } from '../../browser-error';
import type { Snapshot } from '../../page/snapshot';
import type { DialogScreen } from '../dialog-screen';
import type { Dialogs } from '../dialogs';
import { checkKey, parseKey } from '../keys';
import type { Action, Review } from '../types';
import { planClick } from './click';
import { planFill } from './fill';
import { type Details, type Plan, refusal, type Target } from './plan';
import { planPress } from './press';
import { planSelect } from './select';
import { planUpload } from './upload';

const MAX_DETAIL = 2000;

type Hide = (text: string) => string;

/** The same action, with its key named as Playwright does. */
export function requireValid(action: Action): Action {
  if (action.kind !== 'press') return action;
  const problem = checkKey(action.key);
  if (problem) throw new BrowserError(problem);
  return { kind: 'press', key: parseKey(action.key)! };
}

export async function planOnPage(given: Action, page: Page, snapshot: Snapshot, hide: Hide): Promise<Plan> {
  const action = withWholeLabel(given, snapshot);
  const control = action.kind === 'press' ? snapshot.focused : snapshot.find(action.control, action.kind);
  const targetOf = async (): Promise<Target> => {
    if (control!.isDisabled) throw refusal({ control: control! }, 'That control is disabled.');
    return { page, control: control!, element: await snapshot.elementOf(control!) };
  };
  const { detail, ...details } =
    action.kind === 'press'
      ? planPress(page, control, action.key)
      : await detailsOf(action, await targetOf());
  return {
    ...details,
    ref: control?.ref,
    review: () => withDetail(snapshot.describe(control), detail, hide),
  };
}

export function planOnDialog(action: Action, screen: DialogScreen, dialogs: Dialogs, hide: Hide): Plan {
  const part = screen.find(action);
  const isSecret = action.kind === 'fill' && screen.asksForPassword;
  const detail = action.kind === 'fill' && !isSecret ? `Text: ${action.text}` : undefined;
  return {
    review: () => withDetail(screen.describe(part), detail, hide),
    done: `${action.kind === 'fill' ? 'Filled' : 'Clicked'} ${screen.markOf(part)}.`,
    isSecret,
    password: isSecret ? action.text : undefined,
    async run(step) {
      step.send();
      if (action.kind === 'fill') screen.dialog.text = action.text;
      else await dialogs.answer(part === 'OK');
    },
  };
}

/** A label of several words that was not quoted arrives with its end in the text. */
function withWholeLabel(action: Action, snapshot: Snapshot): Action {
  if (action.kind === 'fill') {
    const [control, text] = snapshot.splitLabel(action.control, action.text, 'fill');
    return { ...action, control, text };
  }
  if (action.kind !== 'select') return action;
  const [control, option] = snapshot.splitLabel(action.control, action.option, 'select');
  return { ...action, control, option };
}

function detailsOf(action: Exclude<Action, { kind: 'press' }>, target: Target): Details | Promise<Details> {
  switch (action.kind) {
    case 'click':
      return planClick(target);
    case 'fill':
      return planFill(target, action.text);
    case 'select':
      return planSelect(target, action.option);
    case 'upload':
      return planUpload(target, action.file);
  }
}

/** The state covers the detail too, so that a file that has changed since its approval is not uploaded. */
function withDetail(review: Review, detail: string | undefined, hide: Hide): Review {
  if (detail === undefined) return review;
  const shown = hide(detail);
  return {
    preview: `${review.preview}\n${shorten(shown, MAX_DETAIL)}`,
    state: hash('sha256', `${review.state}\n${shown}`),
  };
}
