// Loaded ahead of the `world` program, this prints its commands and flags in place of running one.
const { Command } = require(require.resolve('commander', { paths: [process.argv[1]] }));

/** A slot's name is only for the help, so it is left out. */
function describeValue(name, { variadic, argChoices = [], defaultValue }) {
  return [
    name,
    ...(variadic ? [`${name}, taking several`] : []),
    ...argChoices.map((choice) => `${name}, taking ${choice}`),
    ...(defaultValue === undefined ? [] : [`${name}, by default ${defaultValue}`]),
  ];
}

function describe(command, path) {
  const has = command.aliases().map((alias) => `the alias ${alias}`);
  const requires = [];
  if (command._defaultCommandName) has.push(`the default command ${command._defaultCommandName}`);
  for (const [index, argument] of command.registeredArguments.entries()) {
    has.push(...describeValue(`argument ${index + 1}`, argument));
    if (argument.required) requires.push(`argument ${index + 1}`);
  }
  for (const option of command.options) {
    const name = option.required ? `${option.long} <value>` : option.long;
    has.push(...describeValue(name, option), ...(option.short ? [`${option.short} for ${option.long}`] : []));
    if (option.mandatory) requires.push(name);
  }
  return [
    [path, { has, requires }],
    ...command.commands.flatMap((child) => describe(child, `${path} ${child.name()}`)),
  ];
}

Command.prototype.parseAsync = async function () {
  console.log(JSON.stringify(Object.fromEntries(describe(this, this.name()))));
};
