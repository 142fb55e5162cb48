import { writeFiles } from '@test/support/files';
import { ROOT, startWorld } from '@test/support/world';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** The key of the account "archive" in the stored database. It opens nothing else. */
const KEY = 'wi_ada95b3b474023e57403a4fcabc73a638f02a2cbc7680db6';

// The fixture is what release 0.1 wrote. It is never made again: every later release has to open it.
describe('a database of release 0.1', () => {
  let world;
  beforeAll(async () => {
    const database = gunzipSync(readFileSync(join(ROOT, 'test/fixtures/release-0.1.sqlite.gz')));
    world = await startWorld({ prepare: (dir) => writeFiles(dir, { '.world/world.sqlite': database }) });
  });
  afterAll(() => world.close());

  it.each([
    ['exo notes ferry', 'The ferry leaves at nine 🌊'],
    ['env list', 'CITY=Lisbon'],
    ['twitter drafts', 'Low tide at six'],
    ['twitter profile', 'High water at noon'],
    ['exo create_note another', 'note 2'],
    ['shell run ls', 'not allowed'],
  ])('answers %s as it did', async (command, text) => {
    expect((await world.run(command, { key: KEY, agent: 'keeper' })).screen).toContain(text);
  });
});
