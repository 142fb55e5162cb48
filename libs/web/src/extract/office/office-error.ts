/** Says why an Office file cannot be read, in words for the agent. */
export class OfficeError extends Error {}

export function damaged(cause: string): OfficeError {
  return new OfficeError(`The Office file is damaged and cannot be read: ${cause}.`);
}

export function tooMuch(limit: number, what: string): OfficeError {
  return new OfficeError(
    `The Office file is too large: it has more than ${limit.toLocaleString('en')} ${what}.`,
  );
}
