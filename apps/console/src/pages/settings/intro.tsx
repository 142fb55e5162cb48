import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** What a tab of the settings is for, beside its buttons. */
export function Intro({ text, children }: { text: ReactNode; children: ReactNode }) {
  return (
    <Group justify="space-between" gap="sm">
      <Text size="sm" c="dimmed" flex="1 1 320px">
        {text}
      </Text>
      <Group gap="xs">{children}</Group>
    </Group>
  );
}
