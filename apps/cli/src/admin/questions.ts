import type { Question } from '@world/admin-api';
import { connect } from '../connect';
import { quote } from '../output/print';
import { formatWaiting, listWaiting, type WaitingOptions } from './waiting';

export function list(options: WaitingOptions): Promise<void> {
  return listWaiting<Question>('questions', options, {
    format: (question) => formatWaiting(question, quote(question.text)),
    whenEmpty: 'No question is waiting for an answer.',
    next: 'world questions answer <id> <text>',
  });
}

export async function answer(id: string, text: string): Promise<void> {
  await connect('admin').request('post', `/admin/questions/${encodeURIComponent(id)}/answer`, {
    body: { text },
  });
  console.log(`Answered ${id}.`);
}
