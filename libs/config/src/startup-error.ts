/** The operator must mend something before the program can start. The message says what; no stack is shown. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}
