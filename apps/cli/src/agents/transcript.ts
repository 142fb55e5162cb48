import { writeJsonFile } from '@world/agents';
import { StartupError } from '@world/config';

/** Does nothing without a file. */
export function saveTranscript(file: string | undefined, transcript: object): void {
  if (file === undefined) return;
  try {
    writeJsonFile(file, transcript);
  } catch (cause) {
    throw new StartupError(`Cannot write the transcript to "${file}": ${(cause as Error).message}`, {
      cause,
    });
  }
}
