import { Box, Divider, Group, Paper, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  action?: ReactNode;
  /** For lists and tables, whose rows reach the edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Section({ title, action, flush, children }: Props) {
  return (
    <Paper component="section" miw={0} style={{ overflow: 'clip' }}>
      <Group justify="space-between" px="md" py={6} mih={46} gap="xs">
        <Title order={2} fz="sm">
          {title}
        </Title>
        {action}
      </Group>
      <Divider />
      <Box p={flush ? 0 : 'md'}>{children}</Box>
    </Paper>
  );
}
