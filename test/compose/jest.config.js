module.exports = {
  ...require('../jest.config'),
  rootDir: '../..',
  // A name that `npm test` does not look for.
  testRegex: String.raw`\.compose-spec\.ts$`,
  testTimeout: 300_000,
  reporters: ['default'],
  verbose: true,
};
