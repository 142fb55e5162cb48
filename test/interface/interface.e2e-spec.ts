import { readJson } from '@test/support/files';
import { ROOT } from '@test/support/world';
import { breakingChanges } from './compare';
import { readInterface } from './read-interface';
import { breakingTypeChanges } from './types';

// The fixture is what record.js printed for release 0.1. It is never made again: later releases may only add to it.
const released = readJson(ROOT, 'test/fixtures/release-0.1.interface.json');

describe('the public interface of release 0.1', () => {
  let current;
  beforeAll(async () => (current = await readInterface(ROOT, released)));

  it.each(['exports', 'routes', 'cli', 'settings', 'osCommands'])('keeps its %s', (part) => {
    expect(breakingChanges(released[part], current[part])).toEqual([]);
  });

  it('keeps its types', () => {
    expect(breakingTypeChanges(released.types, current.types)).toEqual([]);
  });
});
