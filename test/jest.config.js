const { availableParallelism } = require('node:os');
const { compilerOptions } = require('../tsconfig.json');

const swc = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

module.exports = {
  rootDir: '..',
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testRegex: String.raw`\.(e2e-)?spec\.ts$`,
  transform: { '\\.ts$': ['@swc/jest', swc] },
  moduleNameMapper: {
    ...Object.fromEntries(
      Object.entries(compilerOptions.paths).map(([alias, [path]]) => [`^${alias}$`, `<rootDir>/${path}`]),
    ),
    '^@test/(.*)$': '<rootDir>/test/$1',
    // A thread cannot load TypeScript, so specs that read pages need the build.
    '^\\./extract\\.thread\\.js$': '<rootDir>/dist/libs/web/src/extract/extract.thread.js',
    // `import()` names the compiled file.
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'],
  },
  testTimeout: 60_000,
  // A suite starts several processes of its own, but also waits a good deal.
  maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
  reporters: ['default', '<rootDir>/test/support/skip-reporter.js'],
};
