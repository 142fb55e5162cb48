import { Stack, Text, ThemeIcon } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  text?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Symbol, title, text, children }: Props) {
  return (
    <Stack align="center" ta="center" gap={6} px="md" py="xl">
      <ThemeIcon variant="light" color="gray" size={40} radius="xl">
        <Symbol size={20} strokeWidth={1.6} />
      </ThemeIcon>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      {text && (
        <Text size="sm" c="dimmed" maw={460}>
          {text}
        </Text>
      )}
      {children}
    </Stack>
  );
}
