export const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function compare(name, ours, baseline, unit, target, isMet) {
  const ratio = ours / baseline;
  return {
    name,
    ours: `${figure(ours)} ${unit}`,
    baseline: `${figure(baseline)} ${unit}`,
    ratio: `${ratio.toFixed(2)}×`,
    target,
    met: isMet(ratio),
  };
}

export const atLeast = (bound, name, ours, baseline, unit) =>
  compare(name, ours, baseline, unit, `≥ ${bound}×`, (ratio) => ratio >= bound);

export const atMost = (bound, name, ours, baseline, unit) =>
  compare(name, ours, baseline, unit, `≤ ${bound}×`, (ratio) => ratio <= bound);

/** For a target that is a figure of its own rather than a ratio. */
export const under = (limit, name, ours, baseline, unit) =>
  compare(name, ours, baseline, unit, `< ${limit} ${unit}`, () => ours < limit);

/** For a figure that has no target. */
export const beside = (name, ours, baseline, unit) =>
  compare(name, ours, baseline, unit, '', () => undefined);
