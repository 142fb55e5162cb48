const { ensureBuilt } = require('./build');
const { installTools } = require('./install-tools');
const { main, run } = require('./run');

main(async () => {
  await ensureBuilt('test');
  await installTools();
  const bench = ['--require', './test/bench/register.js', '--eval', 'require("./test/bench/main")', 'bench'];
  process.exitCode = await run(process.execPath, [...bench, ...process.argv.slice(2)], { stdio: 'inherit' });
});
