import { AGENT_KEY } from '../support/world';

/** No route lists the aliases, so these are tried in a dry run. */
const ALIASES = ['exo gen', 'exo riff', 'exo analyze', 'meme_magic generate'];

/** The commands of the OS, with the effect and the parts of the usage line of each. */
export async function readOsCommands(world) {
  const response = await fetch(`${world.url}/v1/commands`, {
    headers: { authorization: `Bearer ${AGENT_KEY}` },
  });
  const commands = Object.fromEntries((await response.json()).data.map(describe));
  for (const alias of ALIASES) {
    const [read] = (await world.run(`${alias} tides`, { headers: { 'X-World-Dry-Run': 'true' } })).commands;
    if (read && !read.corrected) {
      commands[`${read.environment} ${read.action}`].has.push(`the alias ${alias}`);
    }
  }
  return commands;
}

function describe({ environment, action, usage, effect }) {
  // Flags have no place, so a new one moves no text.
  let place = 0;
  const parts = [...usage.matchAll(/(\[)?(--[\w-]+(?: <[^>]+>)?)|<([^>]+)>|(\[)([^\]]+)\]/g)].map(
    ([, optionalFlag, flag, text, optionalText, otherText]) => ({
      name: flag ?? `<${text ?? otherText}> in place ${++place}`,
      isRequired: !optionalFlag && !optionalText,
    }),
  );
  const namesOf = (some) => some.map(({ name }) => name);
  return [
    `${environment} ${action}`,
    {
      has: [`the effect ${effect}`, ...namesOf(parts)],
      requires: namesOf(parts.filter(({ isRequired }) => isRequired)),
    },
  ];
}
