import fc from 'fast-check';
import { flagsOf } from './tool-flags';

const STRING = { type: 'string' };
const withProperty = (value, rest = {}) => flagsOf({ type: 'object', properties: { value }, ...rest });

it.each([
  [STRING, '007', 'string', '007'],
  [STRING, '{"a":1}', 'string', '{"a":1}'],
  [{ type: 'integer' }, '-3', 'integer', -3],
  [{ type: ['number', 'null'] }, '1.5', 'number', 1.5],
  [{ anyOf: [{ type: 'boolean' }, { type: 'null' }] }, 'false', 'boolean', false],
  [{ enum: [1, 2] }, '2', 'number', 2],
  [{ type: 'array', items: STRING }, '["a"]', 'json', ['a']],
  [{ type: ['string', 'integer'] }, '12', 'string', 12],
  [{ type: ['string', 'integer'] }, '1234567890123456789', 'string', '1234567890123456789'],
  [{ anyOf: [STRING, { type: 'array' }] }, '["a"]', 'string', ['a']],
  [{ anyOf: [STRING, { type: 'array' }] }, 'true', 'string', 'true'],
  [true, '{"a":1}', 'string', { a: 1 }],
])('gives %j the text %s as a %s flag', (schema, text, type, value) => {
  const { flags, toArguments } = withProperty(schema);
  expect(flags.value.type).toBe(type);
  expect(toArguments({ value: text })).toEqual({ value });
});

it('refuses an integer that would be rounded', () => {
  const { toArguments } = withProperty({ type: 'integer' });
  expect(() => toArguments({ value: '1234567890123456789' })).toThrow('too many digits');
});

it('shows choices, defaults and nested shapes, through references', () => {
  const $defs = {
    Order: { enum: ['up', 'down'] },
    Node: { properties: { name: STRING, children: { items: { $ref: '#/$defs/Node' } } }, required: ['name'] },
  };
  const order = { allOf: [{ $ref: '#/$defs/Order' }], description: 'Which\nway', default: 'up' };
  expect(withProperty(order, { $defs }).flags.value).toMatchObject({
    summary: 'Which way (default "up")',
    choices: ['up', 'down'],
  });
  expect(withProperty({ $ref: '#/$defs/Node' }, { $defs }).flags.value.summary).toBe(
    '{name: string, children?: [{name: string, children?: array}]}',
  );
});

it.each([
  [['a'], { name: 'a', flag: 'a' }],
  [['a', 'count'], { name: 'a', flag: 'a' }],
  [['a', 'b'], undefined],
  [['count'], undefined],
])('makes free text of a lone required string: %j', (required, text) => {
  expect(
    flagsOf({ properties: { a: STRING, b: STRING, count: { type: 'integer' } }, required }).text,
  ).toEqual(text);
});

it('renames properties that could not be typed, and sends them under their own names', () => {
  const { flags, toArguments } = flagsOf({
    properties: { $top: STRING, top: STRING, 'a b': STRING, help: STRING },
  });
  expect(Object.keys(flags)).toEqual(['top', 'top_2', 'a_b', 'help_2']);
  expect(toArguments({ top: '1', a_b: '2', help_2: '3' })).toEqual({ $top: '1', 'a b': '2', help: '3' });
});

it('reads any schema without a throw', () => {
  const key = fc.constantFrom(
    'type',
    'properties',
    'items',
    'anyOf',
    'allOf',
    '$ref',
    'enum',
    'const',
    'required',
  );
  const values = [fc.constantFrom('#', '#/properties/value', 'string', 'object', null, 1)];
  const schema = fc.anything({ key, values, maxDepth: 4 });
  fc.assert(
    fc.property(schema, (value) => 'value' in withProperty(value).flags),
    { seed: 7, numRuns: 300 },
  );
});
