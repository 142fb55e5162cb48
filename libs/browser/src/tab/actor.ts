import { within } from '@world/common';
import { BrowserError } from '../browser-error';
import type { Plan, Step } from './actions/plan';
import { planOnDialog, planOnPage, requireValid } from './actions/plan-action';
import type { Call } from './call';
import type { Parts } from './parts';
import { settle } from './settle';
import type { ActedView, Action } from './types';
import { unusable } from './viewer';

const WAS_DONE = {
  click: 'The control was clicked',
  fill: 'The field was filled',
  select: 'The option was selected',
  press: 'The key was pressed',
  upload: 'The file was put in',
};
const BLOCKED =
  'The page tried to start another program, and takes no input until `browser open` loads it again.';
const changed = (what: string) => `${what} has changed since this was approved, so nothing was done.`;

/** Checks an action against the page as it is now, carries it out once, and shows what came of it. */
export class Actor {
  constructor(private readonly parts: Parts) {}

  async plan(call: Call, given: Action): Promise<Plan> {
    const { viewer, dialogs, pages, hide } = this.parts;
    const action = requireValid(given);
    const screen = await viewer.read(call);
    if (screen.kind === 'dialog') return planOnDialog(action, screen.dialog, dialogs, hide);
    if (screen.kind !== 'page') throw unusable(screen);
    if (pages.current.isBlocked) throw new BrowserError(BLOCKED);
    return planOnPage(action, pages.current.page, screen.snapshot, hide);
  }

  async act(call: Call, action: Action, expectedState?: string): Promise<ActedView> {
    const { passwords, pages, viewer, hide } = this.parts;
    const plan = await (expectedState === undefined
      ? this.plan(call, action)
      : this.planAsApproved(call, action, expectedState));
    const { isSecret = false } = plan;
    passwords.setTyping(isSecret && action.kind === 'press');
    if (plan.password) passwords.addFilled(plan.password);
    const startedAt = performance.now();
    await this.carryOut(call, plan);
    const notShown = (error: unknown): never => {
      if (!(error instanceof BrowserError)) throw error;
      const message = `${WAS_DONE[action.kind]}, but the page that it led to cannot be shown. ${error.message}`;
      // A connection that broke leaves open whether the server did what it was asked.
      const uncertain = error.options.transient;
      throw new BrowserError(message, { quoted: plan.done, code: 'not_loaded', uncertain });
    };
    await settle(call, this.parts).catch(notShown);
    const failure = pages.failureSince(startedAt);
    if (failure) notShown(failure);
    await this.check(call, plan);
    return { ...(await viewer.view(call, plan).catch(notShown)), done: hide(plan.done), isSecret };
  }

  private async planAsApproved(call: Call, action: Action, state: string): Promise<Plan> {
    const plan = await this.plan(call, action).catch((error: unknown) => {
      if (!(error instanceof BrowserError)) throw error;
      throw new BrowserError(`${changed('The page')} ${error.message}`, {
        code: 'changed',
        quoted: error.options.quoted,
      });
    });
    if (plan.review().state === state) return plan;
    const message = changed(action.kind === 'upload' ? 'The page or the file' : 'The page');
    throw new BrowserError(message, { code: 'changed' });
  }

  /** A dialog that opens ends it, since the page then answers nothing. */
  private async carryOut(call: Call, plan: Plan): Promise<void> {
    const { pages, dialogs, downloads, failures, hide } = this.parts;
    const page = pages.current;
    const isOnDialog = dialogs.open !== undefined;
    const signal = isOnDialog ? call.signal : AbortSignal.any([call.signal, dialogs.opened]);
    const step: Step = {
      signal,
      send() {
        signal.throwIfAborted();
        call.isSent = true;
      },
      unsend: () => (call.isSent = false),
      hide,
    };
    const run = async () => {
      if (!isOnDialog) await page.beforeAction();
      failures.forget();
      downloads.beforeAction();
      pages.allowPopups(call.timeoutMs);
      await plan.run(step);
    };
    await within(Infinity, run(), signal).catch((error: unknown) => {
      // The action may well close its own page, as the last button of a popup does.
      const isExpected = call.isSent && !(error instanceof BrowserError) && page.page.isClosed();
      if (!isExpected) throw error;
    });
    call.signal.throwIfAborted();
    if (!call.isSent) {
      throw new BrowserError('The page opened a dialog first, so nothing was done. `browser look` shows it.');
    }
  }

  private async check(call: Call, plan: Plan): Promise<void> {
    const { pages, dialogs, events } = this.parts;
    if (!plan.check || dialogs.open || pages.current.navigation.pending) return;
    // It fails if the page has moved on, and then there is nothing to check.
    const checking = plan.check().catch(() => undefined);
    const problem = await within(call.timeoutMs / 10, checking, dialogs.opened);
    if (problem instanceof BrowserError) throw problem;
    if (problem) events.add(problem);
  }
}
