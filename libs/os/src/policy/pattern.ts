/** `*`, or an environment and perhaps an action, either with `*` for any run of characters. */
const SYNTAX = /^[\w*.-]{1,128}( [\w*./-]{1,128})?$/;

/** Selects commands by name, as in `twitter post`, `exo *` or `*`. An environment alone means all of its actions. */
export class Pattern {
  /** One spelling for all the ways to write it. */
  readonly text: string;
  private readonly expression: RegExp;

  constructor(written: string) {
    const [environment, action = '*'] = tidy(written).split(' ');
    this.text = environment === 'help' ? 'os help' : `${environment} ${action}`;
    this.expression = new RegExp(`^${this.text.replaceAll('.', '\\.').replace(/\*+/g, '\\S*')}$`);
  }

  static isValid(written: unknown): boolean {
    return typeof written === 'string' && SYNTAX.test(tidy(written));
  }

  matches(names: readonly string[]): boolean {
    return names.some((name) => this.expression.test(name));
  }
}

function tidy(written: string): string {
  return written.trim().toLowerCase().replace(/\s+/g, ' ');
}
