const { relative } = require('node:path');
const { installLines } = require('../../scripts/install-tools');

function printList(title, lines) {
  if (lines.length > 0) console.error(`\n${[title, ...lines].join('\n  ')}`);
}

/** Names the suites that were skipped and how to install what they need. Under CI=true a skip fails the run. */
module.exports = class SkipReporter {
  #error;

  constructor(config) {
    this.config = config;
  }

  onRunComplete(_contexts, { testResults: files }) {
    // Jest counts the tests that `-t` leaves out as skipped too.
    if (this.config.testNamePattern) return;
    const skipped = new Set(files.flatMap((file) => this.#skippedIn(file)));
    if (skipped.size === 0) return;

    printList('Skipped:', [...skipped]);
    printList('To install what is missing:', installLines());
    if (process.env.CI === 'true') {
      this.#error = new Error('Under CI=true a skip is a failure.');
      console.error(`\n${this.#error.message}`);
    }
  }

  getLastError() {
    return this.#error;
  }

  #skippedIn({ testFilePath, testResults }) {
    const file = relative(this.config.rootDir, testFilePath);
    return testResults
      .filter(({ status }) => status === 'pending')
      .map(({ ancestorTitles, title }) => `${file}: ${ancestorTitles[0] ?? title}`);
  }
};
