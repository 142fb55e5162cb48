import { repeat } from '@world/common';
import type { Settings } from '@world/config';
import type { OsContext } from '@world/sdk';
import { join, relative, sep } from 'node:path';
import { AgentFiles } from './agent-files';
import { FileWriter } from './file-writer';
import { keyOf, namesBelowHome } from './path-names';
import { type Bounds, Place } from './place';
import { protectedPaths } from './protected-paths';
import { Staging } from './staging';
import { HOME } from './workspace';
import { Workspaces } from './workspaces';

const SWEEP_MS = 60_000;

/** The files of all workspaces, as one worker reaches them from outside any sandbox. */
export class WorkspaceFiles {
  private readonly workspaces: Workspaces;
  private readonly writer: FileWriter;
  /** All that has been protected since the start: a running sandbox's masks can hide where a link led. */
  private readonly hidden = new Set<string>();
  private readonly staging: Staging;
  private stopSweeping?: () => void;

  constructor(private readonly settings: Settings) {
    this.workspaces = new Workspaces(settings);
    // A borrowed folder may be on another volume than the data folder.
    this.staging = new Staging(this.workspaces.borrowed?.path ?? join(this.workspaces.root, '.partial'));
    this.writer = new FileWriter(settings.shell, this.staging);
    this.findHidden();
  }

  /** Clears away what crashed workers left, now and until `stop`. */
  start(): Promise<void> {
    const sweep = () => this.staging.sweep();
    this.stopSweeping ??= repeat(SWEEP_MS, sweep, () => {});
    return sweep();
  }

  stop(): void {
    this.stopSweeping?.();
  }

  async of({ agent, cwd, signal }: Pick<OsContext, 'agent' | 'cwd' | 'signal'>): Promise<AgentFiles> {
    const { workspace, cwd: last } = await this.workspaces.open(agent.id);
    const bounds = { root: workspace.path, hidden: this.findHidden() };
    cwd ??= last === HOME || (await isFolderIn(bounds, last)) ? last : HOME;
    return new AgentFiles({ workspace, bounds, cwd, signal }, this.writer);
  }

  private findHidden(): string[] {
    const folder = this.workspaces.borrowed?.path;
    if (!folder) return [];
    for (const path of protectedPaths(folder, this.settings)) {
      this.hidden.add(keyOf(relative(folder, path).split(sep)));
    }
    return [...this.hidden];
  }
}

async function isFolderIn(bounds: Bounds, path: string): Promise<boolean> {
  const names = namesBelowHome(path);
  const place = names && (await Place.find(bounds, names).catch(() => undefined));
  const isFolder = place?.folder !== undefined;
  await place?.release();
  return isFolder;
}
