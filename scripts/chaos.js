const { ensureBuilt } = require('./build');
const { installTools } = require('./install-tools');
const { main, run } = require('./run');

main(async () => {
  await ensureBuilt('test');
  await installTools();
  const chaos = ['--require', './test/bench/register.js', 'test/chaos/main.ts', ...process.argv.slice(2)];
  process.exitCode = await run(process.execPath, chaos, { stdio: 'inherit' });
});
