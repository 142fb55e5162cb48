import type { CommandSpec, FlagSpec, TextSpec } from '@world/sdk';
import { toValue } from './argument-values';
import { type Schema, shapeOf, simplify } from './json-schema';
import { type Parameters, parametersOf } from './parameters';
import { plainLine, withTypableNames } from './wording';

const DESCRIPTION_CHARACTERS = 300;
const SHAPE_CHARACTERS = 400;
const DEFAULT_CHARACTERS = 40;
const SCALARS = ['string', 'integer', 'number', 'boolean'] as const;
const UNDECLARED: FlagSpec = { summary: '', also: 'json' };

interface ToolFlags {
  flags: Record<string, FlagSpec>;
  otherFlags: CommandSpec['otherFlags'];
  text?: TextSpec;
  /** Turns the flags' strings into the values that the tool takes. */
  toArguments: (given: Readonly<Record<string, string>>) => Record<string, unknown>;
}

/** Each property of a tool's input is a typed flag, and a lone required string is also the free text. */
export function flagsOf(inputSchema: unknown): ToolFlags {
  const { properties, required, others } = parametersOf(inputSchema);
  const named = withTypableNames([...properties], ([property]) => property);
  const taken = new Set(['help', ...named.map(([flag]) => flag)]);
  const parameters = named.map(([flag, [property, raw]]) => {
    const schema = simplify(raw, inputSchema);
    const spec = specOf(schema, inputSchema, required.includes(property));
    if (!taken.has(property)) spec.aliases = [property];
    if (flag !== property) spec.summary += ` (sent as ${plainLine(property, DEFAULT_CHARACTERS)})`;
    return { flag, property, schema, spec };
  });
  const [lone, ...rivals] = parameters.filter(({ spec }) => spec.required && spec.type === 'string');
  const otherSchema = simplify({ anyOf: others }, inputSchema);
  const parameterOf = (name: string) =>
    parameters.find(({ flag }) => flag === name) ?? { property: name, schema: otherSchema, spec: UNDECLARED };

  return {
    flags: Object.fromEntries(parameters.map(({ flag, spec }) => [flag, spec])),
    otherFlags: others.length > 0 ? 'accept' : 'refuse',
    text: lone && rivals.length === 0 ? { name: lone.flag, flag: lone.flag } : undefined,
    toArguments(given) {
      // In the schema's order, and then the undeclared ones.
      const values = [...new Set([...taken, ...Object.keys(given)])]
        .filter((flag) => Object.hasOwn(given, flag))
        .map((flag) => ({ ...parameterOf(flag), flag, text: given[flag]! }));
      // Alternatives may give one property different types, so the one that was meant decides.
      const texts = new Map(values.map(({ property, text }) => [property, text]));
      const meant = parametersOf(inputSchema, (alternative) =>
        fits(alternative, texts, inputSchema),
      ).properties;
      return Object.fromEntries(
        values.map(({ property, flag, text, spec, schema }) => {
          const isNarrowed = spec.also === 'json' && meant.has(property);
          return [
            property,
            toValue(text, flag, spec, isNarrowed ? simplify(meant.get(property), inputSchema) : schema),
          ];
        }),
      );
    },
  };
}

/** It has all that it requires, and no value outside its choices. */
function fits({ properties, required }: Parameters, texts: Map<string, string>, root: unknown): boolean {
  const isAllowed = ([property, text]: [string, string]) =>
    simplify(properties.get(property), root).choices?.map(String).includes(text) ?? true;
  return required.every((property) => texts.has(property)) && [...texts].every(isAllowed);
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
  const isMixed = type === 'string' && schema.types.length !== 1 && !choices;
  const also = isMixed ? 'json' : schema.nullable && !choices?.includes('null') ? 'null' : undefined;
  const summary = (notes.filter(Boolean).join(' ') || type) + (schema.nullable ? ' (or null)' : '');
  return { summary, type, choices, required, also };
}
