import { MB } from '@world/common';
import type { Settings } from '@world/config';
import { entryAt, protectedPaths } from '@world/workspace';
import { existsSync, readlinkSync } from 'node:fs';
import { usesProxy } from './egress';
import { cover } from './masks';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** The little of /etc that programs need in order to start. Debian's pip loads its certificates even to make a venv. */
const SYSTEM_FILES = [
  '/etc/alternatives',
  '/etc/fonts',
  '/etc/ld.so.cache',
  '/etc/matplotlibrc',
  '/etc/ssl/certs/ca-certificates.crt',
];
const CERTIFICATES = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/pki/tls/certs',
  '/etc/pki/ca-trust',
  '/etc/ca-certificates',
];
const ID = '1000';

/** Written afresh into each sandbox, so that the host's own stay unseen. */
export const IDENTITY_FILES = {
  '/etc/passwd': `agent:x:${ID}:${ID}:Agent:/workspace:/bin/bash\n`,
  '/etc/group': `agent:x:${ID}:\n`,
  '/etc/hosts': '127.0.0.1 localhost sandbox\n::1 localhost\n',
};

/**
 * Bubblewrap's arguments for all that is the same for every command: the namespaces, and the file system less the
 * workspace. There is no `--new-session`: bubblewrap is started in a session of its own, which has no terminal.
 */
export function baseArguments(settings: Settings): string[] {
  const { network, fileMb } = settings.shell;
  const shared = [
    ...(network === 'on' ? ['/etc/resolv.conf'] : []),
    ...(network === 'on' || usesProxy(settings) ? CERTIFICATES : []),
  ];
  // An installation under /usr must not show its own settings and data.
  const ours = protectedPaths('/usr', settings).filter((path) => entryAt(path)?.isSymbolicLink() === false);
  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL', '--die-with-parent'],
    network === 'on' ? ['--share-net'] : [],
    ['--uid', ID, '--gid', ID, '--hostname', 'sandbox'],
    systemArguments(),
    shared.filter(existsSync).flatMap(share),
    ours.flatMap((path) => cover(path, path)),
    ['--proc', '/proc', '--dev', '/dev'],
    ['/tmp', '/dev/shm'].flatMap((path) => ['--size', String(fileMb * MB), '--tmpfs', path]),
  ].flat();
}

/** The host's programs, read-only. */
export function systemArguments(): string[] {
  return [...SYSTEM_FOLDERS, ...SYSTEM_FILES].filter(existsSync).flatMap(share);
}

/** `/dev` and `/` are in memory with no size limit, so they are made read-only once all else is mounted. */
export const READ_ONLY_REMOUNTS = ['--remount-ro', '/dev', '--remount-ro', '/'];

function share(path: string): string[] {
  const isAlias = SYSTEM_FOLDERS.includes(path) && entryAt(path)?.isSymbolicLink();
  return isAlias ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
}
