// A client, a mathematician and a reviewer in one channel. Needs a model, such as OPENAI_API_KEY.
import AIbitat from 'world-interface/aibitat';
import { cli } from 'world-interface/aibitat/plugins';

const aibitat = new AIbitat()
  .use(cli())
  .agent('client', {
    role: 'You are the client. Once the reviewer has confirmed an answer, reply TERMINATE.',
  })
  .agent('mathematician', { role: 'You are a mathematician. Solve the problem and show your working.' })
  .agent('reviewer', { role: 'You are a reviewer. Check the solution, and confirm or correct it.' })
  .channel('maths', ['mathematician', 'reviewer', 'client']);

await aibitat.start({ from: 'client', to: 'maths', content: process.argv[2] ?? 'How much is 17 times 23?' });
