import { z } from 'zod';

export const ACTION_NAME = /^[a-z0-9][\w-]*$/i;

const method = z.custom((value) => typeof value === 'function', 'expected a function');
const name = z.string().regex(/^[a-z0-9][a-z0-9_-]*$/, 'expected lower-case letters, digits, _ and -');
const words = z.array(z.string()).optional();
const effect = z.enum(['read', 'write', 'risky']);

const flag = z.object({
  summary: z.string(),
  type: z.enum(['string', 'integer', 'number', 'boolean', 'json']).optional(),
  choices: words,
  required: z.boolean().optional(),
  aliases: words,
  also: z.enum(['null', 'json']).optional(),
});

const text = z.object({
  name: z.string(),
  kind: z.enum(['prose', 'word', 'url', 'keyed', 'verbatim', 'unparsed', 'command']).optional(),
  optional: z.boolean().optional(),
  flag: z.string().optional(),
});

const described = {
  name,
  aliases: z.array(name).optional(),
  synonyms: words,
  summary: z.string(),
  details: z.string().optional(),
};

const command = z.object({
  ...described,
  name: z.string().regex(ACTION_NAME, 'expected letters, digits, _ and -'),
  notice: z.string().optional(),
  text: text.optional(),
  flags: z.record(z.string(), flag).optional(),
  otherFlags: z.enum(['accept', 'refuse']).optional(),
  example: z.string().optional(),
  effect,
  paid: z.boolean().optional(),
  timeoutSeconds: z.number().positive().optional(),
  history: z.enum(['messages', 'exchanges']).optional(),
  validate: method.optional(),
  preview: method.optional(),
  review: method.optional(),
  redact: method.optional(),
  run: method,
});

export const widgetSchema = z.object({
  name,
  position: z.enum(['opening', 'top', 'bottom']),
  render: method,
});

export const environmentSchema = z.object({
  ...described,
  defaultAction: z.string().optional(),
  concurrency: z.int().positive().optional(),
  spareConcurrency: z.int().nonnegative().optional(),
  secrets: words,
  commands: z.array(command).superRefine((commands, context) => {
    const names = commands.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
    const repeated = names.find((name, index) => names.indexOf(name) !== index);
    if (repeated) context.addIssue(`two are named "${repeated}"`);
  }),
  widgets: z.array(widgetSchema).optional(),
  start: method.optional(),
  stop: method.optional(),
  check: method.optional(),
});

export const classicCommandsSchema = z.array(
  z.object({ name: z.string().trim().min(1), description: z.string().optional(), effect: effect.optional() }),
);

/** Throws an error that names every bad field of `subject`. */
export function requireShape<Shape>(schema: z.ZodType<Shape>, value: unknown, subject: string): Shape {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    [z.core.toDotPath(path), message.replace(/^Invalid \w+: /, '')].filter(Boolean).join(': '),
  );
  throw new Error([`${subject} needs mending:`, ...problems].join('\n  - '));
}
