import type { Agent } from './agent';
import type { Output } from './result';

export interface WidgetContext {
  agent: Agent;
}

/** A few lines that the OS adds to screens. It runs in the gateway, and is left out if it is slow or throws. */
export interface Widget {
  name: string;
  /** On the first screen of a conversation, or at the top or bottom of every screen. */
  position: 'opening' | 'top' | 'bottom';
  /** Gives nothing when there is nothing to show. */
  render(context: WidgetContext): Output | undefined | Promise<Output | undefined>;
}

/** Gives a definition its types. */
export function defineWidget(widget: Widget): Widget {
  return widget;
}
