import type { Scripts } from '../script-types';
import { watchActivity } from './activity';
import * as aim from './aim';
import { watchDepartures } from './departures';
import { watchDialogs } from './dialogs';
import * as fields from './fields';
import * as files from './files';
import { focusScroller } from './scroller';

/** Each is sent to the page as its source text, so it can use nothing from outside itself. */
export const scripts: Scripts<HTMLElement> = {
  watchActivity,
  watchDepartures,
  watchDialogs,
  focusScroller,
  ...aim,
  ...fields,
  ...files,
};
