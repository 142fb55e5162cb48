// World Interface through the plain `openai` client. Needs a running gateway and WORLD_INTERFACE_KEY.
import OpenAI from 'openai';

const world = new OpenAI({
  baseURL: `${process.env.WORLD_URL || 'http://127.0.0.1:3000'}/v1`,
  apiKey: process.env.WORLD_INTERFACE_KEY ?? '',
});

const messages = [];
for (const command of ['help', 'exo create_note The ferry leaves at nine', 'exo notes ferry']) {
  messages.push({ role: 'user', content: command });
  const { choices } = await world.chat.completions.create({ model: 'world-interface', messages });
  messages.push(choices[0].message);
  console.log(`> ${command}\n${choices[0].message.content}\n`);
}
