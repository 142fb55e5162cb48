// Two agents, each with notes of its own. Needs a model, a running gateway and WORLD_INTERFACE_KEY.
import AIbitat from 'world-interface/aibitat';
import { cli, fileHistory, worldInterface } from 'world-interface/aibitat/plugins';

const aibitat = new AIbitat({ maxTokens: 100_000, timeoutSeconds: 600 })
  .use(cli())
  .use(fileHistory())
  .use(worldInterface())
  .agent('researcher', {
    role: 'You are a researcher. Read sources with `web open <url>`, and report what they say.',
    functions: ['world'],
  })
  .agent('editor', {
    role: 'You are an editor. Keep the findings with `exo create_note <text>`, then end on the line TERMINATE.',
    functions: ['world'],
  })
  .channel('team', ['researcher', 'editor']);

const page = process.argv[2] ?? 'https://en.wikipedia.org/wiki/Tardigrade';
await aibitat.start({ from: 'user', to: 'team', content: `Find the three most surprising facts on ${page}` });
