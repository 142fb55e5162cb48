import { describeOnEachStore } from '@test/support/stores';
import { MOST_SIGN_INS } from './sign-in.repository';

describeOnEachStore('operators', (t) => {
  const signIn = (digest, operator_id, lifeMs = 3_600_000) =>
    t.store.operators.signIns.add({ digest, operator_id, expires_at: Date.now() + lifeMs });

  it('pages through names of any case and punctuation, each once', async () => {
    const names = ['a-c', 'AB', 'a.d', 'a_a', 'Z', 'b'];
    for (const name of names) {
      expect(await t.store.operators.create(name, 'viewer', `hash of ${name}`)).toBe(true);
    }
    expect(await t.store.operators.create('ab', 'admin', 'another hash')).toBe(false);

    const seen = [];
    for (let page; (page = await t.store.operators.list({ after: seen.at(-1), limit: 1 })).length > 0;) {
      seen.push(page[0].name);
    }
    expect(seen.toSorted()).toEqual(names.toSorted());
    expect(seen.slice(-2)).toEqual(['b', 'Z']);
  });

  it("removes an operator with their sign-ins, and nobody else's", async () => {
    const { operators } = t.store;
    await operators.create('leaving', 'admin', 'leaving hash');
    await signIn('theirs', (await operators.byTokenHash('leaving hash')).id);
    await signIn('of the admin key', null);
    expect([await operators.remove('leaving'), await operators.remove('leaving')]).toEqual([true, false]);
    expect(await operators.byTokenHash('leaving hash')).toBeUndefined();
    expect(await operators.signIns.find('theirs')).toBeUndefined();
    expect(await operators.signIns.find('of the admin key')).toMatchObject({ operator_id: null });
  });

  it('gives a sign-in to one of those who take it at once', async () => {
    await signIn('code', null);
    const taken = await Promise.all([1, 2, 3].map(() => t.store.operators.signIns.take('code')));
    expect(taken.filter(Boolean)).toHaveLength(1);
  });

  it("ends an operator's oldest sign-in when they have too many, and nobody else's", async () => {
    const { db, operators } = t.store;
    const rows = Array.from({ length: MOST_SIGN_INS }, (_, n) => ({
      digest: `n${n}`,
      operator_id: 'busy',
      expires_at: Date.now() + 600_000 + n,
    }));
    await db.insertInto('sign_ins').values(rows).execute();
    await signIn('other', null, 300_000);
    await signIn('latest', 'busy', 300_000);
    const found = await Promise.all(
      ['n0', 'n1', 'other', 'latest'].map((digest) => operators.signIns.find(digest)),
    );
    expect(found.map((row) => row?.digest)).toEqual([undefined, 'n1', 'other', 'latest']);
  });

  it('deletes expired sign-ins when one is added', async () => {
    await signIn('expired', null, -1);
    await signIn('fresh', null);
    const left = t.store.db
      .selectFrom('sign_ins')
      .select('digest')
      .where('digest', 'in', ['expired', 'fresh']);
    expect(await left.execute()).toEqual([{ digest: 'fresh' }]);
  });
});
