import { AuditTail } from './audit-tail';

function tailOf(committed) {
  const rowsAfter = async (after) =>
    committed
      .filter((id) => id > after)
      .sort((a, b) => a - b)
      .slice(0, 2)
      .map((id) => ({ id }));
  const tail = new AuditTail(
    committed.map((id) => ({ id })),
    rowsAfter,
  );
  return async (...ids) => {
    committed.push(...ids);
    const found = [];
    for await (const { id } of tail.poll()) found.push(id);
    return found;
  };
}

describe('AuditTail', () => {
  it('gives each new row once, over pages and polls', async () => {
    const poll = tailOf([1, 2]);
    expect(await poll(3, 4, 5, 6, 7)).toEqual([3, 4, 5, 6, 7]);
    for (let id = 8; id < 30; id++) expect([await poll(), await poll(id)]).toEqual([[], [id]]);
  });

  it('finds a row that commits after a later one', async () => {
    const poll = tailOf([]);
    expect(await poll(1, 3)).toEqual([1, 3]);
    expect(await poll(4)).toEqual([4]);
    expect(await poll(2)).toEqual([2]);
  });
});
