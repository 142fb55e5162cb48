const { ensureBuilt } = require('./build');
const { installTools } = require('./install-tools');
const { main, run } = require('./run');

main(async () => {
  await ensureBuilt('test');
  await installTools();
  const jest = [require.resolve('jest/bin/jest'), '--config=test/jest.config.js', ...process.argv.slice(2)];
  process.exitCode = await run(process.execPath, jest, { env: { NODE_ENV: 'test' }, stdio: 'inherit' });
});
