import { contentOf, type Outcome } from '@world/jobs';
import { type Bytes, CommandError, type Content, type PartCall, type Parts } from '@world/sdk';
import type { SubcommandOptions, SubcommandRunner } from './subcommand-runner';

/** Runs built-in commands as parts of a running one, on whichever worker has what they need. */
export class PartRunner implements Parts {
  constructor(private readonly runner: SubcommandRunner) {}

  async isSetUp(part: PartCall): Promise<boolean> {
    const catalogue = await this.runner.services.catalogues.current();
    const entry = catalogue.find(catalogue.builtInCall(part));
    return entry !== undefined && !entry.spec.needs;
  }

  async read(part: PartCall): Promise<Content> {
    const { content } = await this.run(part, { piped: true });
    return this.runner.services.contents.take(content!);
  }

  /** Gives it these bytes as its input, and gives its output. */
  async feed(part: PartCall, bytes: Bytes): Promise<string> {
    const stdin = await this.runner.services.contents.put(bytes, this.runner.caller.agent);
    return contentOf(await this.run(part, { stdin }));
  }

  private async run(part: PartCall, options: SubcommandOptions): Promise<Outcome> {
    const call = (await this.runner.services.catalogues.current()).builtInCall(part);
    const outcome = await this.runner.run(call, { ...options, isPart: true });
    const { status, reason, hints, code } = outcome;
    if (status === 'ok') return outcome;
    throw new CommandError(reason ?? contentOf(outcome), { hints, code, uncertain: status === 'unknown' });
  }
}
