import { contentOf, type Outcome } from '@world/jobs';
import { type Bytes, CommandError, type Content, type Files } from '@world/sdk';
import type { SubcommandOptions, SubcommandRunner } from './subcommand-runner';

/** The workspace for a process that may not have it: each use is a `file` command, on a worker that does. */
export class WorkspaceFiles implements Files {
  constructor(private readonly runner: SubcommandRunner) {}

  async read(path: string): Promise<Content> {
    const { content } = await this.run('read', path, { raw: 'true' }, { piped: true });
    return this.runner.services.contents.take(content!);
  }

  async write(path: string, bytes: Bytes): Promise<string> {
    const stdin = await this.runner.services.contents.put(bytes, this.runner.caller.agent);
    return contentOf(await this.run('write', path, {}, { stdin }));
  }

  private async run(
    action: string,
    path: string,
    flags: Record<string, string>,
    options: SubcommandOptions,
  ): Promise<Outcome> {
    const call = (await this.runner.services.catalogues.current()).fileCall(action, path, flags);
    const outcome = await this.runner.run(call, { ...options, isPart: true });
    const { status, reason, hints, code } = outcome;
    if (status === 'ok') return outcome;
    throw new CommandError(reason ?? contentOf(outcome), { hints, code, uncertain: status === 'unknown' });
  }
}
