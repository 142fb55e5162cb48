import { isPasswordName, Redactor } from '@world/common';

/** A shorter password would match ordinary words. */
const SHORTEST = 6;

export type Hide = (text: string) => string;

/** Hides the operator's secrets, and the passwords among an agent's variables, which outlast the tab that they were typed in. */
export function hiderOf(secrets: Redactor, variables: Iterable<[string, string]> = []): Hide {
  const values = [...variables].filter(([name]) => isPasswordName(name)).map(([, value]) => value);
  const passwords = new Redactor(values, { shortest: SHORTEST, matchCase: true });
  return (text) => passwords.hide(secrets.hide(text));
}
