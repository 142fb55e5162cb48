const { availableParallelism } = require('node:os');
const { compilerOptions } = require('../tsconfig.json');

const swc = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

/** Node can `require` these ES modules, but Jest cannot. */
const ES_MODULES = '/node_modules/(@exodus/bytes|content-disposition|encoding-sniffer)/';

module.exports = {
  rootDir: '..',
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testRegex: String.raw`\.(e2e-)?spec\.ts$`,
  transform: { '\\.ts$': ['@swc/jest', swc], [`${ES_MODULES}.*\\.js$`]: ['@swc/jest', swc] },
  transformIgnorePatterns: [`^(?!.*${ES_MODULES}).*/node_modules/`],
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
