const { spawnSync } = require('node:child_process');
const { tmpdir } = require('node:os');
const { parseArgs } = require('node:util');
const { ensureInstalled } = require('./dependencies');
const { TEST_PROJECT, dockerEnv, requireCompose } = require('./docker');
const { main, run, say } = require('./run');

main(async () => {
  const { values } = parseArgs({ options: { images: { type: 'string' }, only: { type: 'string' } } });
  const [compose, ...words] = requireCompose();
  await ensureInstalled('test');

  // Away from the checkout, so that Compose goes by the project's name and reads no .env.
  const removeStack = () =>
    spawnSync(compose, [...words, '-p', TEST_PROJECT, 'down', '--volumes', '--timeout', '0'], {
      cwd: tmpdir(),
      env: dockerEnv(),
    });
  removeStack();
  process.on('exit', removeStack);

  say(
    values.images
      ? `Using the images ${values.images}-*.`
      : 'Building the images first, which takes minutes.',
  );
  const jest = [require.resolve('jest/bin/jest'), '--config=test/compose/jest.config.js', '--runInBand'];
  process.exitCode = await run(process.execPath, [...jest, ...(values.only ? ['-t', values.only] : [])], {
    env: { NODE_ENV: 'test', TEST_IMAGES: values.images },
    stdio: 'inherit',
  });
});
