import { CommandError } from '@world/sdk';
import { HOME } from './workspace';

const failure = (code: string, message: string) => new CommandError(message, { code });

export const invalidPath = (message: string) => failure('invalid_path', message);
export const notFound = (path: string) => failure('not_found', `There is no file or folder ${path}.`);
export const isFolder = (path: string) => failure('is_folder', `${path} is a folder.`);
export const notFolder = (path: string) => failure('not_folder', `${path} is not a folder.`);
const notEmpty = (path: string) =>
  failure('is_folder', `${path} is a folder that is not empty. Delete what is in it first.`);
export const notPlainFile = (path: string) =>
  invalidPath(`${path} is a pipe, socket or device, and not a file.`);
export const leadsOut = (path: string) => invalidPath(`${path} leads out of the workspace, ${HOME}.`);
export const changed = (path: string) =>
  failure('changed', `Another command changed ${path} meanwhile, so this one did nothing. Try again.`);
export const tooLarge = (path: string, limitMb: number) =>
  failure('too_large', `${path} would be over the limit of ${limitMb} MB for a file (SHELL_FILE_MB).`);
export const noRoom = (limitMb: number) =>
  failure(
    'workspace_full',
    `The workspace is too full for that: its limit is ${limitMb} MB (SHELL_WORKSPACE_MB). Delete files to make room.`,
  );

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;

/** Words a failure of the file system for the agent. Node's own message would show the path on the host. */
export function explain(error: unknown, path: string): unknown {
  if (!(error as NodeJS.ErrnoException | undefined)?.syscall) return error;
  switch (codeOf(error)) {
    case 'ENOENT':
      return notFound(path);
    case 'EISDIR':
      return isFolder(path);
    case 'ENOTEMPTY':
      return notEmpty(path);
    // Each entry was looked at before it was used, so these mean that it has been swapped since.
    case 'ELOOP':
    case 'ENOTDIR':
    case 'EINVAL':
    case 'ENXIO':
      return changed(path);
    case 'EACCES':
    case 'EPERM':
      return invalidPath(`The permissions of ${path}, or of a folder above it, do not allow that.`);
    case 'ENAMETOOLONG':
      return invalidPath('The path is too long for this disk.');
    case 'ENOSPC':
    case 'EDQUOT':
      return failure('workspace_full', 'The disk that holds the workspace is full.');
    default:
      return new CommandError(`Reading or writing ${path} failed (${codeOf(error)}).`, { cause: error });
  }
}
