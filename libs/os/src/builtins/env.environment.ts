import { HIDDEN, isPasswordName, isSecretName } from '@world/common';
import { CommandError, type Environment } from '@world/sdk';
import type { VariableRepository } from '@world/store';

const NAME = /^[A-Za-z_]\w{0,63}$/;
const MOST_VARIABLES = 100;
const LONGEST_VALUE = 4000;

/** Such a variable's value is left out of the opening screen, and of the record of `env set`. */
export const holdsSecret = (name: string) => isSecretName(name) || isPasswordName(name);

/** Takes `NAME value`, `NAME=value` and `$NAME value`. */
function splitAssignment(text: string): { name: string; value?: string } {
  const [, name = '', separator, value] = /^\$?([^\s=]*)( = |[\s=])?(.*)$/s.exec(text) ?? [];
  const unquoted = separator?.includes('=') ? value?.replace(/^(["'])(.*)\1$/s, '$2') : value;
  return { name, value: separator ? unquoted : undefined };
}

function checkAssignment(text: string): string | undefined {
  const { name, value } = splitAssignment(text);
  if (!NAME.test(name)) return 'A name has up to 64 letters, digits and _, and does not begin with a digit.';
  if (value === undefined) return `It needs a value for ${name}.`;
  if (value.length > LONGEST_VALUE) {
    return `A value has at most ${LONGEST_VALUE} characters; keep longer text in a note.`;
  }
  return value.includes('\0') ? 'A value cannot hold a NUL character.' : undefined;
}

export function createEnv(variables: VariableRepository): Environment {
  return {
    name: 'env',
    synonyms: ['vars', 'variables', 'environment'],
    summary: 'your variables',
    details:
      'They last across conversations. $NAME is expanded outside single quotes, and is set inside shell run.',
    commands: [
      {
        name: 'set',
        synonyms: ['export', 'define'],
        summary: 'Set a variable',
        text: { name: 'NAME value', kind: 'keyed' },
        example: 'env set CITY Lisbon',
        effect: 'write',
        quick: true,
        validate: ({ text }) => checkAssignment(text),
        redact({ text }) {
          const { name, value } = splitAssignment(text);
          return value && holdsSecret(name) ? { text: `${name} ${HIDDEN}`, flags: {} } : undefined;
        },
        async run({ text }, { agent }) {
          const { name, value = '' } = splitAssignment(text);
          const all = await variables.all(agent.id);
          if (!all.has(name) && all.size >= MOST_VARIABLES) {
            throw new CommandError(`You have ${MOST_VARIABLES} variables. Unset one first.`, {
              hints: ['env list'],
            });
          }
          await variables.set(agent.id, name, value);
          return `Set ${name}.`;
        },
      },
      {
        name: 'unset',
        synonyms: ['delete', 'remove'],
        summary: 'Forget a variable',
        text: { name: 'NAME', kind: 'word' },
        example: 'env unset CITY',
        effect: 'write',
        freesStorage: true,
        quick: true,
        async run({ text }, { agent }) {
          const { name } = splitAssignment(text);
          if (NAME.test(name) && (await variables.unset(agent.id, name))) return `Unset ${name}.`;
          throw new CommandError(`${name} is not set.`, { hints: ['env list'] });
        },
      },
      {
        name: 'list',
        synonyms: ['ls', 'show', 'get'],
        summary: 'Show your variables',
        example: 'env list',
        effect: 'read',
        quick: true,
        async run(_input, { agent }) {
          const lines = [...(await variables.all(agent.id))].map(([name, value]) => `${name}=${value}`);
          return lines.join('\n') || 'You have no variables.';
        },
      },
    ],
  };
}
