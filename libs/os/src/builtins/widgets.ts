import { HIDDEN, oneLine } from '@world/common';
import type { Widget } from '@world/sdk';
import type { Store } from '@world/store';
import { holdsSecret } from './env.environment';

const VARIABLES_SHOWN = 10;

export function welcomeWidget(messageOfTheDay?: string): Widget {
  const welcome = 'Welcome. Each message is a command; "help" lists them.';
  return {
    name: 'welcome',
    position: 'opening',
    render: () => (messageOfTheDay ? `${welcome}\n${messageOfTheDay}` : welcome),
  };
}

export function variablesWidget({ variables }: Store): Widget {
  return {
    name: 'variables',
    position: 'opening',
    async render({ agent }) {
      const all = [...(await variables.all(agent.id))];
      const shown = all
        .slice(0, VARIABLES_SHOWN)
        .map(([name, value]) => `${name}=${holdsSecret(name) ? HIDDEN : oneLine(value, 40)}`);
      const more = all.length > shown.length ? `, and ${all.length - shown.length} more` : '';
      return shown.length > 0 ? `Variables: ${shown.join(', ')}${more}` : undefined;
    },
  };
}
