import { Decimal, Integer, Text } from '../setting.decorators';

export class BrowserSettings {
  /** Chromium or Chrome, or `off` to use none on this machine. Default: the first on `PATH`. */
  @Text('BROWSER_PATH') path?: string;
  /** On one worker. */
  @Integer('BROWSER_MAX_TABS', 1, 1000) maxTabs = 16;
  @Decimal('BROWSER_IDLE_SECONDS', 0.1, 86_400) idleSeconds = 600;
  /** For loading a page, or for one action and what follows from it. */
  @Decimal('BROWSER_TIMEOUT_SECONDS', 0.5, 600) timeoutSeconds = 30;
  /** Of one page. */
  @Integer('BROWSER_MEMORY_MB', 256, 65_536) memoryMb = 1024;
}
