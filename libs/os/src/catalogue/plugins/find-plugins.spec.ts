import { writeFiles } from '@test/support/files';
import { makeTempDir, removeDir } from '@test/support/temp';
import { join } from 'node:path';
import { findPlugins } from './find-plugins';

const dir = makeTempDir();
beforeAll(() =>
  writeFiles(dir, {
    'plugins/b.mjs': '',
    'plugins/a.js': '',
    'plugins/index.js': '',
    'plugins/a.test.js': '',
    'plugins/_shared.js': '',
    'plugins/._a.js': '',
    'plugins/README.md': '',
    'plugins/data/cities.json': '',
    'plugins/node_modules/index.js': '',
    'plugins/tides/index.cjs': '',
    'plugins/tides/table.js': '',
    'more/package.json': '{"main": "index.js", "type": "module"}',
    'more/c.js': '',
    'moon/package.json': '{"main": "lib/start"}',
    'moon/lib/start.js': '',
  }),
);
afterAll(() => removeDir(dir));

const namesOf = (entries) => findPlugins(entries, dir).map(({ name }) => name);

it('takes the scripts and packages of ./plugins by default', () => {
  expect(namesOf(undefined)).toEqual(['a', 'b', 'plugins', 'tides']);
  expect(findPlugins(undefined, join(dir, 'more'))).toEqual([]);
});

it('takes a folder with an entry point as one plugin, and any other as a list', () => {
  expect(namesOf(['moon', './more/', 'plugins/tides/index.cjs'])).toEqual(['moon', 'c', 'tides']);
});

it('takes a file once, however it is named', () => {
  expect(namesOf(['more', join(dir, 'more/c.js')])).toEqual(['c']);
});

it('takes what is not on disk as a package, unless it is plainly a path', () => {
  expect(findPlugins(['@acme/tides'], dir)).toMatchObject([{ name: 'tides', specifier: '@acme/tides' }]);
  expect(() => namesOf(['./gone.js'])).toThrow(`./gone.js: there is nothing at ${join(dir, 'gone.js')}`);
  expect(() => namesOf(['plugins/gone.js'])).toThrow('there is nothing at');
});
