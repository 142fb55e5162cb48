import { CommandError, type FlagSpec, type TextSpec } from '@world/sdk';
import { type Schema, shapeOf, simplify } from './json-schema';
import { plainLine, withTypableNames } from './wording';

const DESCRIPTION_CHARACTERS = 300;
const SHAPE_CHARACTERS = 400;
const DEFAULT_CHARACTERS = 40;
const SCALARS = ['string', 'integer', 'number', 'boolean'] as const;

export interface ToolFlags {
  flags: Record<string, FlagSpec>;
  text?: TextSpec;
  /** Turns the flags' strings into the values that the tool takes. */
  toArguments: (given: Readonly<Record<string, string>>) => Record<string, unknown>;
}

/** Each property of a tool's input is a typed flag, and a lone required string is also the free text. */
export function flagsOf(inputSchema: unknown): ToolFlags {
  const { properties, required } = simplify(inputSchema, inputSchema);
  const parameters = withTypableNames(properties, ([property]) => property).map(([flag, [property, raw]]) => {
    const schema = simplify(raw, inputSchema);
    return { flag, property, schema, spec: specOf(schema, inputSchema, required.includes(property)) };
  });
  const [lone, ...others] = parameters.filter(({ spec }) => spec.required && spec.type === 'string');

  return {
    flags: Object.fromEntries(parameters.map(({ flag, spec }) => [flag, spec])),
    text: lone && others.length === 0 ? { name: lone.flag, flag: lone.flag } : undefined,
    toArguments: (given) =>
      Object.fromEntries(
        parameters
          .filter(({ flag }) => Object.hasOwn(given, flag))
          .map(({ flag, property, schema }) => [property, toValue(given[flag]!, schema, flag)]),
      ),
  };
}

function typeOf({ types }: Schema): NonNullable<FlagSpec['type']> {
  if (types.length === 0 || types.includes('string')) return 'string';
  return SCALARS.find((scalar) => types.every((type) => type === scalar)) ?? 'json';
}

function specOf(schema: Schema, root: unknown, required: boolean): FlagSpec {
  const type = typeOf(schema);
  const isNested = type === 'json' || (schema.types.length > 1 && !schema.choices);
  const notes = [
    plainLine(schema.description, DESCRIPTION_CHARACTERS),
    isNested && plainLine(shapeOf(schema, root), SHAPE_CHARACTERS),
    schema.default !== undefined &&
      `(default ${plainLine(JSON.stringify(schema.default), DEFAULT_CHARACTERS)})`,
  ];
  const choices = type === 'json' ? undefined : schema.choices?.map(String);
  return { summary: notes.filter(Boolean).join(' ') || type, type, choices, required };
}

function toValue(text: string, schema: Schema, flag: string): unknown {
  const choice = schema.choices?.find((value) => String(value) === text);
  if (choice !== undefined) return choice;
  switch (typeOf(schema)) {
    case 'boolean':
      return text === 'true';
    case 'integer':
    case 'number':
      if (isRounded(text)) throw new CommandError(`--${flag} has too many digits to be sent exactly.`);
      return Number(text);
    case 'json':
      return JSON.parse(text);
    case 'string':
      return looseValue(text, schema.types);
  }
}

/** Where a property takes a string or something else, text that is JSON of that other type is sent as such. */
function looseValue(text: string, types: readonly string[]): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const type = Array.isArray(value) ? 'array' : typeof value;
    const allowed =
      types.length === 0 || types.includes(type) || (Number.isInteger(value) && types.includes('integer'));
    const intact = type === 'number' ? String(value) === text : type !== 'string';
    return allowed && intact ? value : text;
  } catch {
    return text;
  }
}

function isRounded(text: string): boolean {
  return /^[+-]?\d+$/.test(text) && !Number.isSafeInteger(Number(text));
}
