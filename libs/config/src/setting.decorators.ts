import { IsIn, IsInt, IsNumber, IsOptional, Matches, Max, Min, ValidateBy } from 'class-validator';

export interface Declaration {
  property: string;
  /** The variable's name, after its group's prefix if that has one. */
  name: string;
  /** Completes "NAME must be …". */
  expected: string;
  parse: (raw: string) => unknown;
  /** The part of the value to keep out of screens, if it has one. */
  secretOf?: (raw: string) => string | undefined;
}

const declarations = new Map<object, Declaration[]>();

export function declarationsOf(group: object): readonly Declaration[] {
  return declarations.get(group.constructor) ?? [];
}

function setting(
  declaration: Omit<Declaration, 'property'>,
  ...rules: PropertyDecorator[]
): PropertyDecorator {
  return (group, property) => {
    declarations.set(group.constructor, [
      ...declarationsOf(group),
      { ...declaration, property: String(property) },
    ]);
    for (const rule of [IsOptional(), ...rules]) rule(group, property);
  };
}

function Satisfies<Value>(validate: (value: Value) => boolean): PropertyDecorator {
  return ValidateBy({ name: 'satisfies', validator: { validate } });
}

function splitList(raw: string): string[] {
  return raw
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** `user:password` as the URL spells it. The password alone may be a common word, such as `postgres`. */
function loginOf(url: string): string | undefined {
  return /^\w+:\/\/([^/:]*:[^/]+)@/.exec(url)?.[1];
}

export function Text(name: string): PropertyDecorator {
  return setting({ name, expected: 'text', parse: String });
}

/** A key or token. It is kept out of screens and logs. */
export function Secret(name: string): PropertyDecorator {
  const expected = 'printable ASCII, to fit an HTTP header';
  return setting({ name, expected, parse: String, secretOf: String }, Matches(/^[ -~]+$/));
}

export function Integer(name: string, min: number, max: number): PropertyDecorator {
  const expected = `a whole number from ${min} to ${max}`;
  return setting({ name, expected, parse: Number }, IsInt(), Min(min), Max(max));
}

export function Decimal(name: string, min: number, max: number): PropertyDecorator {
  const expected = `a number from ${min} to ${max}`;
  return setting({ name, expected, parse: Number }, IsNumber(), Min(min), Max(max));
}

export function Choice(name: string, choices: readonly string[]): PropertyDecorator {
  const expected = `one of: ${choices.join(', ')}`;
  return setting({ name, expected, parse: (raw) => raw.toLowerCase() }, IsIn(choices));
}

/** A URL, kept without its trailing slashes. */
export function Address(name: string, schemes: readonly string[] = ['http', 'https']): PropertyDecorator {
  return setting(
    {
      name,
      expected: `a URL that begins with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
      parse: (raw) => raw.replace(/\/+$/, ''),
      secretOf: loginOf,
    },
    Satisfies<string>((url) => URL.canParse(url) && schemes.includes(url.split('://')[0]!.toLowerCase())),
  );
}

export function List(name: string, items = 'names', item = /./): PropertyDecorator {
  return setting(
    { name, expected: `a comma list of ${items}`, parse: splitList },
    Matches(item, { each: true }),
  );
}

/** `a=1,b=2`, as a map. `parseValue` gives `undefined` for a value that it cannot read. */
export function Pairs(
  name: string,
  example: string,
  parseValue: (raw: string) => unknown,
): PropertyDecorator {
  const parsePair = (pair: string) => {
    const [key = '', value = ''] = pair.split('=').map((part) => part.trim());
    return [key, parseValue(value)] as const;
  };
  return setting(
    {
      name,
      expected: `a comma list such as ${example}`,
      parse: (raw) => new Map(splitList(raw).map(parsePair)),
    },
    Satisfies<Map<string, unknown>>((pairs) => ![...pairs.values()].includes(undefined)),
  );
}
