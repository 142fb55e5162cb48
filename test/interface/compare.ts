/**
 * Lists what `current` takes away from users of `released`. Each maps a subject, such as a route, to what it `has` and
 * what it `requires`. A subject may gain more of the first and may drop any of the second.
 */
export function breakingChanges(released, current) {
  return Object.entries(released).flatMap(([subject, { has = [], requires = [] }]) => {
    const now = current[subject];
    if (!now) return [`${subject} is gone`];
    return [
      ...without(has, now.has).map((item) => `${subject} no longer has ${item}`),
      ...without(now.requires, requires).map((item) => `${subject} now requires ${item}`),
    ];
  });
}

const without = (items = [], others = []) => items.filter((item) => !others.includes(item));
