import { Badge, Group } from '@mantine/core';
import type { Agent } from '@world/admin-api';

export const nameOf = ({ key, name }: Agent) => name || `${key} (the key’s own agent)`;

export function AgentBadges({ agent: { hosted, paused, key_paused } }: { agent: Agent }) {
  return (
    <Group gap={6}>
      <Badge color={hosted ? 'indigo' : 'gray'}>{hosted ? 'hosted' : 'external'}</Badge>
      {paused && <Badge color="yellow">paused</Badge>}
      {key_paused && <Badge color="yellow">key paused</Badge>}
    </Group>
  );
}
