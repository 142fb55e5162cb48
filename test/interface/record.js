// Prints the public interface of a built release, to be kept as a fixture:
//   node test/interface/record.js <checkout> > test/fixtures/release-<version>.interface.json
require('../bench/register');
const { realpathSync } = require('node:fs');
const { format, resolveConfig } = require('prettier');
const { main } = require('../../scripts/run');
const { readInterface } = require('./read-interface');

main(async () => {
  if (!process.argv[2]) throw new Error('Name the folder of a built checkout.');
  const json = JSON.stringify(await readInterface(realpathSync(process.argv[2])));
  process.stdout.write(await format(json, { ...(await resolveConfig(__filename)), parser: 'json' }));
});
