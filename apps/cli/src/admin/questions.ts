import type { Page, Question } from '@world/admin-api';
import { connect } from '../connect';
import { escapeInvisible } from '../output/escape';
import { printJson, quote } from '../output/print';

export async function list({ json, after }: { json?: boolean; after?: string }): Promise<void> {
  const query = { after: after || undefined };
  const reply = await connect('admin').request<Page<Question>>('get', '/admin/questions', { query });
  if (json) return printJson(reply);
  if (reply.data.length === 0) return console.log('No question is waiting for an answer.');
  console.log(reply.data.map(formatQuestion).join('\n\n'));
  if (reply.has_more) console.log(`\nMore: world questions list --after ${reply.data.at(-1)!.id}`);
  console.log('\nNext: world questions answer <id> <text>');
}

export async function answer(id: string, text: string): Promise<void> {
  await connect('admin').request('post', `/admin/questions/${encodeURIComponent(id)}/answer`, {
    body: { text },
  });
  console.log(`Answered ${id}.`);
}

function formatQuestion({ id, key, agent, text, expires_at }: Question): string {
  const title = `${id}  key ${key}${agent ? `, agent ${agent}` : ''}, expires ${expires_at}`;
  return [title, ...quote(text)].map(escapeInvisible).join('\n');
}
