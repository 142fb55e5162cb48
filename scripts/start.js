// package.json runs this with `exec`, since a shell left in between would not pass SIGTERM on.
// Its `||` is for Windows, which has no `exec`.
const { WORLD, ensureBuilt } = require('./build');
const { main } = require('./run');

main(async () => {
  await ensureBuilt();
  process.argv.splice(1, 1, WORLD, 'serve');
  require(WORLD);
});
