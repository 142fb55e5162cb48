import { Button, Code, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { SquareTerminalIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Screen } from '../../components/agent-text';
import { Section } from '../../components/section';
import { useHasRole } from '../../session/identity';
import { NewAgentButton } from '../agents/agent-dialog';

const EXAMPLE = `curl ${location.origin}/v1/chat/completions \\
  -H "Authorization: Bearer $WORLD_INTERFACE_KEY" \\
  -d '{"user": "scout", "messages": [{"role": "user", "content": "help"}]}'`;

export function GettingStarted() {
  const isAdmin = useHasRole('admin');
  return (
    <Section title="Start your first agent">
      <Stack gap="lg">
        {isAdmin && (
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
            <Way title="Host an agent here" action={<NewAgentButton />}>
              It runs on a schedule or when you give it a task, and needs a model in the setting{' '}
              <Code>AGENT_MODEL</Code>.
            </Way>
            <Way
              title="See what an agent sees"
              action={
                <Button
                  component={Link}
                  to="/terminal"
                  variant="default"
                  leftSection={<SquareTerminalIcon size={16} />}
                >
                  Open the terminal
                </Button>
              }
            >
              Type <Code>help</Code>, or any other command. This needs no model and no vendor’s key.
            </Way>
          </SimpleGrid>
        )}
        <Way title="Connect an agent of your own" action={<Screen whole>{EXAMPLE}</Screen>}>
          Point any OpenAI client at this gateway, with an agent key. The agent appears here with its first
          command.
        </Way>
      </Stack>
    </Section>
  );
}

function Way({ title, action, children }: { title: string; action: ReactNode; children: ReactNode }) {
  return (
    <div>
      <Title order={3}>{title}</Title>
      <Text size="sm" c="dimmed" mt={2} mb="sm">
        {children}
      </Text>
      {action}
    </div>
  );
}
