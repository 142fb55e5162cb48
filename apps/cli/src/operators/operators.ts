import type { CreatedOperator, Identity, Operator, Page } from '@world/admin-api';
import { fetchAllPages } from '../admin/all-pages';
import { connect } from '../connect';
import { printJson, printTable, shortTime } from '../output/print';

const PATH = '/admin/operators';

export async function list(json?: boolean): Promise<void> {
  const { data } = await fetchAllPages<Page<Operator>>(PATH, ({ name }) => name);
  if (json) return printJson({ data });
  if (data.length === 0) {
    return console.log('There are no operators yet. "world operators add <name>" adds one.');
  }
  printTable(
    ['NAME', 'ROLE', 'ADDED (UTC)'],
    data.map(({ name, role, created_at }) => [name, role, shortTime(created_at)]),
  );
}

/** The token is alone on standard output, for `TOKEN=$(world operators add …)`. */
export async function add(operator: Identity, json?: boolean): Promise<void> {
  const created = await connect('admin').request<CreatedOperator>('post', PATH, { body: operator });
  if (json) return printJson(created);
  console.error(`The token of ${created.name}, with the role ${created.role}. It cannot be shown again:`);
  console.log(created.token);
}

export async function remove(name: string): Promise<void> {
  await connect('admin').request('delete', `${PATH}/${encodeURIComponent(name)}`);
  console.log(`Removed the operator ${name}.`);
}
