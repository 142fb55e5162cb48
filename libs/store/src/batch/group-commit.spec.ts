import { currentAccount } from '../current-account';
import { DatabaseUnavailableError, LockTimeoutError } from '../database';
import { groupCommit } from './group-commit';

/** Gives the statements that these writes became, and what each caller got. */
async function writeAtOnce(writes, { fails = () => undefined, ...options } = {}) {
  const statements = [];
  const write = groupCommit({
    lockOf: ([letter]) => letter,
    writeAll: async (all) => {
      statements.push([currentAccount.getStore(), ...all].join(' ').trim());
      if (fails(all)) throw fails(all);
      return all.map((one) => one.toUpperCase());
    },
    ...options,
  });
  const asked = writes
    .map((text) => text.split('@'))
    .map(([one, key]) => currentAccount.run(key, write, one));
  const results = await Promise.all(asked.map((result) => result.catch((error) => error)));
  return { statements, results };
}

it('makes the writes of one moment in one statement, in the order of their locks', async () => {
  expect(await writeAtOnce(['b2', 'a', 'b1'])).toEqual({
    statements: ['a b2 b1'],
    results: ['B2', 'A', 'B1'],
  });
});

it.each([
  ['keys', ['a@one', 'b@two', 'c@one'], {}, ['one a c', 'two b']],
  ['kinds', ['a1', 'b2', 'c1'], { kindOf: (write) => write[1] }, ['a1 c1', 'b2']],
  ['writes to one row', ['a1', 'a2', 'b'], { identityOf: (write) => write[0] }, ['a1 b', 'a2']],
  ['a large write', ['a', 'b', 'c'], { sizeOf: (write) => (write === 'b' ? 1e6 : 1) }, ['a c', 'b']],
  ['writes that are large together', ['a', 'b', 'c'], { sizeOf: () => 400_000 }, ['a b', 'c']],
])('keeps apart %s', async (_, writes, options, statements) => {
  expect((await writeAtOnce(writes, options)).statements).toEqual(statements);
});

it.each([new Error('refused'), new LockTimeoutError()])(
  'fails only the write that caused "%s"',
  async (error) => {
    expect(await writeAtOnce(['a', 'b', 'c'], { fails: (all) => all.includes('b') && error })).toEqual({
      statements: ['a b c', 'a', 'b', 'c'],
      results: ['A', error, 'C'],
    });
  },
);

it('repeats nothing after an outage, which may have hidden the commit', async () => {
  const error = new DatabaseUnavailableError();
  expect(await writeAtOnce(['a', 'b'], { fails: () => error })).toEqual({
    statements: ['a b'],
    results: [error, error],
  });
});
