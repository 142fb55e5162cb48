import { Anchor, Box, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { ChevronLeftIcon } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'react-router';
import { useWaitingCount } from '../api/use-resource';
import { Verbatim } from './agent-text';

interface Props {
  title: string;
  description?: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
  children: ReactNode;
}

export function Page({ title, description, badges, actions, back, children }: Props) {
  const waiting = useWaitingCount();
  useDocumentTitle(`${waiting > 0 ? `(${waiting}) ` : ''}${title} · World Interface`);
  // A screen reader announces the new page, and the keyboard goes on from its top.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <Stack gap="lg">
      <Group justify="space-between" align="flex-end" gap="sm">
        <Box flex="1 1 auto" maw="100%">
          {back && (
            <Anchor component={Link} to={back.to} c="dimmed" display="inline-flex" mb={4}>
              <ChevronLeftIcon size={16} style={{ alignSelf: 'center' }} />
              {back.label}
            </Anchor>
          )}
          <Group gap="xs">
            <Title ref={heading} tabIndex={-1} style={{ outline: 0 }}>
              <Verbatim>{title}</Verbatim>
            </Title>
            {badges}
          </Group>
          {description && (
            <Text size="sm" c="dimmed" mt={2}>
              {description}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
