import { INSTALL_TIMEOUT_MS, installInto, itIsInstalledIn } from '@test/support/installed';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { ROOT } from '@test/support/world';
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';

describeWith('git')('the package, installed from a git URL', () => {
  const [repository, dir] = [makeTempDir(), makeTempDir()];

  beforeAll(() => {
    // A repository of its own, so that changes which are not yet committed are tested too.
    const git = (...args) =>
      execFileSync('git', ['--git-dir', repository, ...args], { cwd: ROOT, stdio: 'pipe' });
    git('init', '--bare');
    git('--work-tree', ROOT, 'add', '--all');
    const author = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
    git('--work-tree', ROOT, ...author.flatMap((setting) => ['-c', setting]), 'commit', '--message', 'Test');
    return installInto(dir, `git+${pathToFileURL(repository)}`);
  }, INSTALL_TIMEOUT_MS);
  afterAll(() => [repository, dir].forEach(removeDir));

  itIsInstalledIn(dir);
});
