import type { Settings } from '@world/config';
import type { CommandInput, OsContext, Result } from '@world/sdk';
import type { Store } from '@world/store';
import { WorkspaceFiles } from '@world/workspace';
import { edit } from './edit';
import { list } from './list';
import { read } from './read';
import { Shares } from './shares';
import { write } from './write';

/** What the `file` commands do. Only a worker that takes their queue loads this. */
export class FileCommands {
  readonly workspaces: WorkspaceFiles;
  private readonly shares: Shares;

  constructor(settings: Settings, store: Store) {
    this.workspaces = new WorkspaceFiles(settings);
    this.shares = new Shares(settings, store);
  }

  async list(input: CommandInput, context: OsContext): Promise<Result> {
    return list(await this.workspaces.of(context), input, context);
  }

  async read(input: CommandInput, context: OsContext): Promise<Result> {
    return read(await this.workspaces.of(context), input, context);
  }

  async write(input: CommandInput, context: OsContext): Promise<Result> {
    return write(await this.workspaces.of(context), input, context);
  }

  async edit(input: CommandInput, context: OsContext): Promise<Result> {
    return edit(await this.workspaces.of(context), input);
  }

  async share({ text }: CommandInput, context: OsContext): Promise<Result> {
    const files = await this.workspaces.of(context);
    return files.read(text, (file) => this.shares.add(file, context));
  }

  async delete({ text }: CommandInput, context: OsContext): Promise<Result> {
    const files = await this.workspaces.of(context);
    return { output: `Deleted ${await files.delete(text)}.` };
  }
}
