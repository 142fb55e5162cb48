import { Button, Group } from '@mantine/core';
import {
  DownloadIcon,
  MailIcon,
  PauseIcon,
  PencilIcon,
  PlayIcon,
  SendIcon,
  SquareTerminalIcon,
  TrashIcon,
} from 'lucide-react';
import type { Agent, Run } from '@world/admin-api';
import { Link, useNavigate } from 'react-router';
import { path, request, withQuery } from '../../api/request';
import { useChange } from '../../api/use-change';
import { Verbatim } from '../../components/agent-text';
import { ConfirmDialog } from '../../components/confirm-dialog';
import { DialogButton } from '../../components/dialog-button';
import { Section } from '../../components/section';
import { TextDialog } from '../../components/text-dialog';
import { useHasRole } from '../../session/identity';
import { AgentDialog } from './agent-dialog';
import { UploadButton } from './upload-dialog';

interface Props {
  agent: Agent;
}

const urlOf = ({ id }: Agent) => path`/agents/${id}`;

export function AgentActions({ agent }: Props) {
  const navigate = useNavigate();
  return (
    <>
      <DialogButton label="Give a task" icon={SendIcon} variant="filled">
        {(close) => (
          <TextDialog
            title="Give a task"
            action="Start the run"
            label="Task"
            description="It runs here, with the agent’s notes and files, under its key’s policy."
            send={(task) => request<Run>('post', `${urlOf(agent)}/runs`, { task })}
            done="The run has started."
            onDone={({ id }) => navigate(path`/runs/${id}`)}
            onClose={close}
          />
        )}
      </DialogButton>
      <DialogButton label="Message" icon={MailIcon}>
        {(close) => (
          <TextDialog
            title="Send a message"
            action="Send"
            label="Message"
            description={
              agent.hosted
                ? 'Its current run reads it, or a new run starts.'
                : 'The agent is told on its next screen.'
            }
            send={(text) => request('post', `${urlOf(agent)}/messages`, { text })}
            done="The message is in its inbox."
            onClose={close}
          />
        )}
      </DialogButton>
      <UploadButton agent={agent} />
    </>
  );
}

export function EditAgentButton({ agent }: Props) {
  return (
    <DialogButton label="Edit" icon={PencilIcon} size="xs">
      {(close) => <AgentDialog agent={agent} onClose={close} />}
    </DialogButton>
  );
}

export function AgentManagement({ agent }: Props) {
  const navigate = useNavigate();
  const { paused, key, name } = agent;
  const pause = useChange(() => request('patch', urlOf(agent), { paused: !paused }));
  if (!useHasRole('admin')) return null;
  const Symbol = paused ? PlayIcon : PauseIcon;
  const button = { variant: 'default', size: 'xs' };
  return (
    <Section title="Manage">
      <Group gap="xs">
        <Button
          {...button}
          leftSection={<Symbol size={16} />}
          loading={pause.isPending}
          onClick={() => pause.mutate()}
        >
          {paused ? 'Resume' : 'Pause'}
        </Button>
        <Button
          {...button}
          leftSection={<SquareTerminalIcon size={16} />}
          component={Link}
          to={withQuery('/terminal', { key, agent: name })}
        >
          Open its terminal
        </Button>
        {/* A new tab shows the reason if the gateway refuses. */}
        <Button
          {...button}
          leftSection={<DownloadIcon size={16} />}
          component="a"
          href={`/admin${urlOf(agent)}/export`}
          target="_blank"
        >
          Export
        </Button>
        <DialogButton {...button} label="Delete" icon={TrashIcon} c="var(--mantine-color-error)">
          {(close) => (
            <ConfirmDialog
              title="Delete this agent?"
              action="Delete for good"
              typed="delete"
              send={() => request('delete', urlOf(agent), undefined, { timeout: 0 })}
              done="The agent is deleted."
              onDone={() => navigate('/agents')}
              onClose={close}
            >
              This stops the work of{' '}
              <b>
                <Verbatim>{name || key}</Verbatim>
              </b>
              , and removes its notes, variables, files, runs and inbox. The audit and the usage figures stay.
              Export it first if you may want any of it.
            </ConfirmDialog>
          )}
        </DialogButton>
      </Group>
    </Section>
  );
}
