// Prints docs/commands.md from the commands' declarations. `npm run docs` writes it, and a test compares it.
require('reflect-metadata');
const { format, resolveConfig } = require('prettier');
const { Settings } = require('../dist/libs/config/src');
const { builtInEnvironments } = require('../dist/libs/environments/src');
const { usageOf } = require('../dist/libs/interpreter/src');
const { createEnv } = require('../dist/libs/os/src/builtins/env.environment');
const { createJobs } = require('../dist/libs/os/src/builtins/jobs.environment');
const { InboxEnvironment } = require('../dist/libs/os/src/inbox/inbox.environment');
const { MessageCommands } = require('../dist/libs/os/src/inbox/message.commands');
const { PlanCommands } = require('../dist/libs/os/src/inbox/plan.commands');
const { SendingCommands } = require('../dist/libs/os/src/inbox/sending.commands');

const INTRODUCTION = `# Commands

<!-- Generated from the declarations by \`npm run docs\`. -->

This page lists every built-in command. A command is the name of an environment, an action and its arguments, as in
\`web open https://example.com\`. [Correction](correction.md) describes the syntax. In the tables, \`<angle brackets>\` mark
a value that you supply, and \`[square brackets]\` mark an optional part.

An agent can look up the same information itself. \`help\` lists the environments, \`web help\` lists the actions of one,
\`web help open\` explains one action, and \`help search <words>\` finds a command by what it does.

Every command has an effect. The effect decides whether the command runs when World Interface had to guess what a
malformed message meant, and whether it is retried automatically after a failure.

| Effect | What the command does | If it was guessed | If it fails |
| - | - | - | - |
| read | It changes nothing | It runs | It may be retried |
| write | It adds to the agent's own data, or is too costly to repeat | It runs, except \`shell run\` | It is not retried |
| risky | Others see its result, or it cannot be undone | It is only suggested | It is not retried |
`;

const code = (text) => `\`${text}\``;
const plain = (text) => text.replace(/[<|]/g, '\\$&');

function rowOf(environment, command) {
  const { summary, aliases = [], flags = {}, needs, effect, text, example } = command;
  const sentences = [
    plain(summary),
    ...Object.entries(flags).map(([name, flag]) => `${code(`--${name}`)}: ${plain(flag.summary)}`),
    aliases.length > 0 && `Also ${aliases.map(code).join(', ')}`,
    needs && `Needs ${needs.replace(/[A-Z_]{4,}/g, code)}`,
  ];
  const cells = [
    code(usageOf(environment, command)),
    text?.kind === 'command' ? "its command's" : effect,
    sentences.filter(Boolean).join('. '),
    code(example),
  ];
  return `| ${cells.join(' | ')} |`;
}

function sectionOf({ name, aliases = [], commands }) {
  const also = aliases.length > 0 ? `Also ${aliases.map(code).join(', ')}.\n\n` : '';
  return `## ${name}\n\n${also}| Usage | Effect | Does | Example |\n| - | - | - | - |\n${commands.map((command) => rowOf(name, command)).join('\n')}\n`;
}

// Declaring a command touches no store.
const inbox = new InboxEnvironment(new MessageCommands(), new SendingCommands(), new PlanCommands());
const environments = [
  // An agent cannot type a name with a dot.
  ...builtInEnvironments(new Settings({}), {}).filter(({ name }) => !name.includes('.')),
  createEnv(),
  createJobs(),
  inbox.environment,
];

resolveConfig(__filename)
  .then((config) =>
    format([INTRODUCTION, ...environments.map(sectionOf)].join('\n'), { ...config, parser: 'markdown' }),
  )
  .then((page) => process.stdout.write(page));
