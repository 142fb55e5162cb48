/**
 * Whether one word becomes the other after at most `slips` typing slips: a letter added, dropped, changed or swapped
 * with its neighbour. The comparison starts at `i` and `j`. With one or two slips, it rules out most names within a
 * few letters.
 */
export function isWithin(slips: number, a: string, b: string, i = 0, j = 0): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > slips) return false;
  while (i < a.length && a[i] === b[j]) {
    i++;
    j++;
  }
  if (i >= a.length || j >= b.length) return true;
  if (slips === 0) return false;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j];
  return (
    isWithin(slips - 1, a, b, i + 1, j + 1) ||
    isWithin(slips - 1, a, b, i + 1, j) ||
    isWithin(slips - 1, a, b, i, j + 1) ||
    (swapped && isWithin(slips - 1, a, b, i + 2, j + 2))
  );
}
