const TIME_OF_DAY = String.raw`\b\d{1,2}:\d\d:\d\d(?:\.\d{1,3})?(?: ?[ap]m)?\b`;
const UNIT = '(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)';
const AGO = String.raw`\b(?:(?:about |less than )?(?:\d{1,4}|an?|a few) ?${UNIT} ago|just now)\b|(?<=^|· )now(?=$| ·)`;
const CLOCK = new RegExp(`${TIME_OF_DAY}|${AGO}`, 'gi');

/** Without the times that change by themselves while nothing else does. */
export const withoutClocks = (text: string) => text.replace(CLOCK, '');
