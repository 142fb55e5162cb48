import { Group, Stack, Text, ThemeIcon, Timeline } from '@mantine/core';
import {
  FlagIcon,
  LightbulbIcon,
  type LucideIcon,
  MailIcon,
  MessageSquareIcon,
  MonitorIcon,
  SquareTerminalIcon,
  TriangleAlertIcon,
} from 'lucide-react';
import type { CommandReport, RunInFull, RunStep } from '@world/admin-api';
import { Prose, Screen } from '../../components/agent-text';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { formatUsage } from '../../format/numbers';

const KINDS: Record<
  RunStep['step'],
  { label: string; Symbol: LucideIcon; color?: string; isProse?: boolean }
> = {
  think: { label: 'Thought', Symbol: LightbulbIcon, isProse: true },
  action: { label: 'Command', Symbol: SquareTerminalIcon, color: 'indigo' },
  observe: { label: 'Screen', Symbol: MonitorIcon },
  output: { label: 'Answer', Symbol: FlagIcon, color: 'green', isProse: true },
  news: { label: 'New in the inbox', Symbol: MailIcon, color: 'blue' },
  unreadable: { label: 'Unreadable reply', Symbol: TriangleAlertIcon, color: 'orange' },
  prompt: { label: 'Told to the model', Symbol: MessageSquareIcon },
};

export function RunSteps({ run: { steps } }: { run: RunInFull }) {
  // A thought is always followed by the same prompt to go on.
  const shown = steps.filter(({ step }, index) => step !== 'prompt' || steps[index - 1]?.step !== 'think');
  if (shown.length === 0) return null;
  return (
    <Timeline bulletSize={26} lineWidth={1}>
      {shown.map((step, index) => {
        const { label, Symbol, color = 'gray', isProse } = KINDS[step.step];
        const text = step.step === 'action' ? step.input : step.content;
        return (
          <Timeline.Item
            key={index}
            mt={index > 0 ? 'md' : 0}
            bullet={
              <ThemeIcon size={26} radius="xl" variant="light" color={color}>
                <Symbol size={15} />
              </ThemeIcon>
            }
          >
            <Stack gap={6}>
              <Group gap="2px 8px" mih={26}>
                <Text size="sm" fw={600}>
                  {step.step === 'action' && step.tool !== 'world' ? `Tool ${step.tool}` : label}
                </Text>
                {step.commands?.map((command, position) => (
                  <Outcome key={position} {...command} />
                ))}
                <Text size="xs" c="dimmed" ml="auto">
                  {step.usage && `${formatUsage(step.usage)} · `}
                  <Time at={step.at} />
                </Text>
              </Group>
              {isProse ? <Prose>{text}</Prose> : <Screen>{text}</Screen>}
            </Stack>
          </Timeline.Item>
        );
      })}
    </Timeline>
  );
}

function Outcome({ environment, action, status }: CommandReport) {
  return (
    <Group gap={6} wrap="nowrap">
      <Text size="xs" c="dimmed" ff="monospace">
        {environment} {action}
      </Text>
      <StatusBadge status={status} />
    </Group>
  );
}
