// npm runs this after an install in a clone, before packing, and when it installs from a git URL.
const { existsSync } = require('node:fs');
const { VITE, build, ensureBuilt, isBuilt } = require('./build');
const { main, say } = require('./run');

main(async () => {
  if (isBuilt()) return;
  if (existsSync(VITE)) await build();
  else if (['pack', 'publish'].includes(process.env.npm_command)) await ensureBuilt();
  else say('Not built, since the development dependencies are left out. "npm run build" builds it.');
});
