import { validateSync } from 'class-validator';
import { declarationsOf } from './setting.decorators';

export type Variables = Readonly<Record<string, string | undefined>>;

/** Fills groups of settings from variables, and collects every problem on the way. */
export class SettingsReader {
  readonly names: string[] = [];
  readonly secrets = new Map<string, string>();
  readonly problems: string[] = [];

  constructor(private readonly variables: Variables) {}

  read<Group extends object>(group: Group, prefix = ''): Group {
    const declarations = declarationsOf(group);
    for (const { property, name, parse, secretOf } of declarations) {
      this.names.push(prefix + name);
      const raw = this.variables[prefix + name]?.trim();
      if (!raw) continue;
      Object.assign(group, { [property]: parse(raw) });
      const secret = secretOf?.(raw);
      if (secret) this.secrets.set(prefix + name, secret);
    }
    const invalid = new Set(validateSync(group).map((error) => error.property));
    for (const { property, name, expected } of declarations) {
      if (invalid.has(property)) this.problems.push(`${prefix}${name} must be ${expected}.`);
    }
    if (hasJointRules(group)) this.problems.push(...group.problems());
    return group;
  }
}

/** A group has `problems()` when some of its settings only make sense together. */
function hasJointRules(group: object): group is { problems(): string[] } {
  return 'problems' in group;
}
