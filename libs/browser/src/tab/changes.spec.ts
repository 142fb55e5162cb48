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

  it('gives no lines when one went away and another came elsewhere', () => {
    expect(changesOf(page('row', 'end'), page('end', 'Deleted')).changedLines).toBeUndefined();
  });

  it('prefers the change beside the control to a clock', () => {
    const after = page('10:01', 'Some text', '[e1 button]', 'Saved');
    expect(changesOf(page('10:00', 'Some text', '[e1 button]'), after, '[e1 button]').focus).toBe(
      after.indexOf('Saved'),
    );
  });

  it('points at the control when nothing changed', () => {
    const text = page('[e1 button]');
    expect(changesOf(text, text, '[e1 button]')).toEqual({ focus: text.indexOf('['), changedLines: '' });
  });
});
