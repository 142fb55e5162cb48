import { Alert, Anchor, Divider, Group, Loader, Paper, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { CommandReport, TerminalReply, TerminalRequest } from '@world/admin-api';
import { useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';
import { request } from '../../api/request';
import { useCommands } from '../../api/use-resource';
import { Prose, Screen } from '../../components/agent-text';
import { StatusBadge } from '../../components/status-badge';
import { Prompt } from './prompt';

/** The gateway keeps no conversation, so the latest exchanges are sent with each command. */
const EXCHANGES_SENT = 10;

const STOPPED: TerminalReply = { screen: 'Stopped. What it had already done stays done.', commands: [] };

type Exchange = TerminalReply & { command: string };

export function Terminal({ keyName, agent }: { keyName: string; agent: string }) {
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const running = useRef<AbortController>(null);
  const log = useRef<HTMLDivElement>(null);
  const turn = useMutation({
    async mutationFn(command: string) {
      const history = exchanges.slice(-EXCHANGES_SENT).flatMap((exchange) => [
        { role: 'user' as const, content: exchange.command },
        { role: 'assistant' as const, content: exchange.screen },
      ]);
      const body: TerminalRequest = {
        key: keyName,
        agent,
        messages: [...history, { role: 'user', content: command }],
      };
      const { signal } = (running.current = new AbortController());
      try {
        return await request<TerminalReply>('post', '/terminal', body, { timeout: 0, signal });
      } catch (error) {
        if (signal.aborted) return STOPPED;
        throw error;
      }
    },
    onSuccess: (reply, command) => setExchanges((earlier) => [...earlier, { ...reply, command }]),
  });
  useEffect(() => {
    log.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [exchanges, turn.status]);

  return (
    <Paper>
      <Stack
        ref={log}
        role="log"
        aria-label="Commands and screens"
        tabIndex={0}
        p="md"
        h="max(240px, 100dvh - 430px)"
        style={{ overflowY: 'auto' }}
      >
        {exchanges.length === 0 && turn.isIdle && (
          <Text size="sm" c="dimmed">
            Type help to see the commands. Enter runs one, Shift+Enter adds a line, and the up arrow brings
            back an earlier one.
          </Text>
        )}
        {exchanges.map(({ command, screen, commands }, index) => (
          <Stack key={index} gap={6}>
            <Typed command={command} reports={commands} />
            <Screen whole>{screen}</Screen>
          </Stack>
        ))}
        {turn.isPending && (
          <Group gap="xs">
            <Typed command={turn.variables} />
            <Loader size="xs" />
          </Group>
        )}
        {turn.error && (
          <Alert color="red" style={{ flexShrink: 0 }}>
            {turn.error.message}
          </Alert>
        )}
      </Stack>
      <Divider />
      <Prompt
        known={useCommands(keyName)}
        earlier={exchanges.map(({ command }) => command)}
        isRunning={turn.isPending}
        onRun={(command, onError) => turn.mutate(command, { onError })}
        onStop={() => running.current?.abort()}
      />
    </Paper>
  );
}

function Typed({ command, reports = [] }: { command: string; reports?: CommandReport[] }) {
  return (
    <Group gap="xs">
      <Prose ff="monospace" fz={13} fw={700}>{`> ${command}`}</Prose>
      {reports.map(({ status }, index) => (
        <StatusBadge key={index} status={status} />
      ))}
      {reports.some(({ status }) => status === 'pending') && (
        <Anchor component={Link} to="/approvals" target="_blank">
          See what waits
        </Anchor>
      )}
    </Group>
  );
}
