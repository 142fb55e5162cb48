import { describeOnEachStore } from '@test/support/stores';

describeOnEachStore('browser profiles', (context) => {
  it('hands what one tab kept to the next, and then lets only that one write', async () => {
    const profiles = context.store.browserProfiles;
    expect(await profiles.claim('ada', 'old')).toMatchObject({ storage_state: null, next_ref: 1 });
    await profiles.change('ada', { storage_state: '{}', next_ref: 40, url: 'https://a.example/' }, 'old');

    expect(await profiles.claim('ada', 'new')).toMatchObject({ storage_state: '{}', next_ref: 40 });
    await profiles.change('ada', { tab_id: null, loss: 'it idled' }, 'old');
    expect(await profiles.findTab('ada')).toEqual({ tab_id: 'new', url: 'https://a.example/', loss: null });
    expect(await profiles.findTab('bob')).toBeUndefined();
  });
});
