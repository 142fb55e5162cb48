import { isPasswordName, passwordRedactor, type Redactor } from '@world/common';

export type Hide = (text: string) => string;

/** Hides the operator's secrets, and the passwords among an agent's variables, which outlast the tab that they were typed in. */
export function hiderOf(secrets: Redactor, variables: Iterable<[string, string]> = []): Hide {
  const values = [...variables].filter(([name]) => isPasswordName(name)).map(([, value]) => value);
  const passwords = passwordRedactor(values);
  return (text) => passwords.hide(secrets.hide(text));
}
