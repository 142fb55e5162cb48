import { ROOT } from '@test/support/world';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('has the reference of commands that `npm run docs` would write', () => {
  expect(read('docs/commands.md')).toBe(
    execFileSync(process.execPath, [join(ROOT, 'scripts/command-reference.js')], { encoding: 'utf8' }),
  );
});

it('links to every page from the README', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

it.each(PAGES)('%s links only to what exists', (page) => {
  const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, '');
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
