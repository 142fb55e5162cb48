import { changesOf } from './changes';

const page = (...lines) => ['A heading that is long enough to be most of the page', ...lines].join('\n');

describe('changesOf', () => {
  it('gives the few lines that changed, and where the first is', () => {
    const after = page('name: Ada', 'Too short', 'end');
    expect(changesOf(page('name:', 'end'), after)).toEqual({
      focus: after.indexOf('name'),
      changedLines: 'name: Ada\nToo short',
    });
  });

  it('gives no lines when some went away', () => {
    const after = page('one', 'three');
    expect(changesOf(page('one', 'two', 'three'), after)).toEqual({ focus: after.indexOf('three') });
  });

  it('points at the control when nothing changed', () => {
    const text = page('[e1 button]');
    expect(changesOf(text, text, '[e1 button]')).toEqual({ focus: text.indexOf('['), changedLines: '' });
  });
});
