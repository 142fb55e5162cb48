import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { NavLink } from 'react-router';
import { Excerpt } from './agent-text';
import { RelativeTime } from './time';

interface Props {
  to: string;
  badge: ReactNode;
  agent: string;
  at: string;
  text: string;
  code?: boolean;
}

/** Something that an agent did or wants, as a link. */
export function ListRow({ to, badge, agent, at, text, code }: Props) {
  return (
    <NavLink to={to} className="row">
      <Group gap="xs" wrap="nowrap" mb={4}>
        {badge}
        <Excerpt fw={550} flex={1} lineClamp={1}>
          {agent}
        </Excerpt>
        <Text size="xs" c="dimmed">
          <RelativeTime at={at} />
        </Text>
      </Group>
      <Excerpt code={code}>{text}</Excerpt>
    </NavLink>
  );
}
