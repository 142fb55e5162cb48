import { Logger } from '@nestjs/common';
import { within } from '@world/common';
import type { Settings } from '@world/config';

/** npm forwards the Ctrl-C that the terminal has already delivered, and that is not a second one. */
const ECHO_MS = 1000;
const CLOSE_MS = 5000;

interface Server {
  drain(): Promise<void>;
  close(): Promise<void>;
}

/** Keeps a server going through a plugin's stray errors, and drains it at SIGTERM or Ctrl-C. A second one stops it. */
export function stayUp(server: Server, settings: Settings): void {
  const logger = new Logger('Process');
  process.on('uncaughtException', (error: unknown) =>
    logger.error(`Uncaught: ${String(error)}`, (error as Error | null)?.stack),
  );
  // With nobody reading the log any more, logging that would loop.
  process.stdout.on('error', () => {});

  const stop = async (hurry: Promise<void>) => {
    logger.log('Draining. Signal again to stop at once.');
    const drained = Promise.race([server.drain(), hurry]).then(() => true);
    const isInTime = await within(settings.jobs.drainSeconds * 1000, drained);
    if (!isInTime) logger.warn('WORLD_DRAIN_SECONDS has passed; stopping with work left.');
    await within(CLOSE_MS, server.close());
  };

  let stopping: { since: number; hurry: () => void } | undefined;
  const onSignal = () => {
    if (stopping) return void (Date.now() - stopping.since > ECHO_MS && stopping.hurry());
    stop(new Promise((hurry) => (stopping = { since: Date.now(), hurry }))).then(
      () => process.exit(0),
      (error: unknown) => {
        logger.error(error);
        process.exit(1);
      },
    );
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}
