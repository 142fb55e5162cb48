import { format, getFormatDateInfo, getFormatInfo, isValidFormat } from 'numfmt';

const DAYS_FROM_1900_TO_1904 = 1462;
const SECONDS_A_DAY = 86_400;
/** A larger number that is shown as a time of day is a date too, and not a span of time. */
const LONGEST_SPAN_DAYS = 1000;
/** Excel's own limit. */
const LONGEST_PATTERN = 255;

/**
 * Shows the numbers that have an Excel format. Dates become `2026-03-04 09:30` whatever their format. Other numbers
 * keep their currency, unit, percent sign or leading zeros, and are neither rounded nor grouped. Money keeps both
 * digits of its cents.
 */
export function valueFormatter(pattern: string, isFrom1904 = false): (saved: string) => string {
  const isValid = pattern.length <= LONGEST_PATTERN && isValidFormat(pattern);
  const show = numberFormatter(isValid ? pattern : 'General', isFrom1904);
  return (saved) => (saved.trim() && Number.isFinite(Number(saved)) ? show(Number(saved), saved) : saved);
}

function numberFormatter(pattern: string, isFrom1904: boolean): (value: number, saved: string) => string {
  const { isDate, isPercent, maxDecimals, type } = getFormatInfo(pattern);
  if (isDate) return dateFormatter(pattern, isFrom1904 ? DAYS_FROM_1900_TO_1904 : 0);

  // A currency may name a locale, whose decimal comma would hide where the number ends.
  const sample = format(pattern.replace(/(\[\$[^\]-]*)-[^\]]*/g, '$1'), isPercent ? 0.01 : 1).trim();
  if (/0\D?[01]|\S-1|^-1/.test(sample) && maxDecimals === 0 && type !== 'scientific' && !isPercent) {
    // A postcode, or a telephone or part number.
    return (value) => (Number.isSafeInteger(value) ? format(pattern, value).trim() : digitsOf(value));
  }
  const [, before = '', after = isPercent ? '%' : ''] = /^(\D*)1(?:\.0*)?(\D*)$/.exec(sample) ?? [];
  const isMoney = maxDecimals === 2 && /\p{Sc}/u.test(sample);
  return (value, saved) => {
    // An identifier may have more digits than a float holds.
    const isWhole = !isPercent && /^[1-9]\d*$/.test(saved);
    const digits = isWhole ? saved : digitsOf(Math.abs(isPercent ? value * 100 : value));
    return `${value < 0 ? '-' : ''}${before.replace(/^\+/, '')}${isMoney ? digits.replace(/\.\d$/, '$&0') : digits}${after}`;
  };
}

function dateFormatter(pattern: string, epoch: number): (value: number) => string {
  const isTime = getFormatDateInfo(pattern).type === 'time';
  const isSpan = /\[(?:h+|m+|s+)\]/i.test(pattern);
  const hasFractions = /s\]?\.0/i.test(pattern);
  return (value) => {
    const seconds = Math.round(Math.abs(value) * SECONDS_A_DAY);
    const rest = hasFractions ? ':mm:ss.000' : seconds % 60 ? ':mm:ss' : ':mm';
    if (isSpan || (isTime && value < LONGEST_SPAN_DAYS)) {
      return (value < 0 ? '-' : '') + format(`[hh]${rest}`, Math.abs(value));
    }
    if (seconds % SECONDS_A_DAY) return format(`yyyy-mm-dd hh${rest}`, value + epoch);
    return format('yyyy-mm-dd', Math.round(value) + epoch);
  };
}

/** To Excel's 15 digits, and without the run of zeros or nines that binary arithmetic leaves at their end. */
function digitsOf(value: number): string {
  const shortest = `${value}`;
  if (shortest.length < 15) return shortest;
  const digits = value.toPrecision(15);
  return `${Number(/\.\d*(?:0{6}|9{6})\d{1,3}$/.test(digits) ? value.toPrecision(12) : digits)}`;
}
