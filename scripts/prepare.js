// npm runs this after an install in a clone, before packing, and when it installs from a git URL or a folder.
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { VITE, build, ensureBuilt, isBuilt } = require('./build');
const { ROOT, main, say } = require('./run');

main(async () => {
  if (isBuilt()) return;
  const isPacking = ['pack', 'publish'].includes(process.env.npm_command);
  // npm only links a folder that another project installs, and installs nothing in it.
  const isBare = !existsSync(join(ROOT, 'node_modules'));
  if (existsSync(VITE)) await build();
  else if (isPacking || isBare) await ensureBuilt();
  else say('Not built, since the development dependencies are left out. "npm run build" builds it.');
});
