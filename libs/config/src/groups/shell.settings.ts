import { Choice, Decimal } from '../setting.decorators';

const SANDBOXES = ['auto', 'bubblewrap', 'virtual', 'off'] as const;

export class ShellSettings {
  @Choice('SHELL_SANDBOX', SANDBOXES) sandbox: (typeof SANDBOXES)[number] = 'auto';
  @Decimal('SHELL_TIMEOUT_SECONDS', 0.1, 86_400) timeoutSeconds = 60;
  @Choice('SHELL_NETWORK', ['off', 'on']) network: 'off' | 'on' = 'off';
  /** One folder as every agent's workspace. Set by `world agent --workspace`, never by a variable. */
  workspace?: string;
}
