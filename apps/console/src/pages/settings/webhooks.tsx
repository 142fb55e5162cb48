import { Alert, Anchor, Badge, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { PlusIcon, WebhookIcon } from 'lucide-react';
import { type CreatedWebhook, EVENT_TYPES, type EventType, type Webhook } from '@world/admin-api';
import { Link } from 'react-router';
import { path, request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { usePaged } from '../../api/use-paged';
import { Excerpt } from '../../components/agent-text';
import { ConfirmDialog } from '../../components/confirm-dialog';
import { PagedTable } from '../../components/data-table';
import { DialogButton } from '../../components/dialog-button';
import { Empty } from '../../components/empty';
import { type DialogProps, FormDialog } from '../../components/form-dialog';
import { SecretDialog } from '../../components/secret-dialog';
import { useHasRole } from '../../session/identity';
import { Intro } from './intro';

const EVENTS: Record<EventType, string> = {
  'approval.waiting': 'A command waits for approval.',
  'question.asked': 'An agent has asked a question.',
  'run.stopped': 'A run has ended early.',
  'spend.exhausted': 'A spending cap is used up.',
  'outcome.unknown': 'A command may or may not have taken effect.',
};

export function Webhooks() {
  const list = usePaged<Webhook>('/webhooks', { idOf: ({ id }) => id });
  const problem = list.query.data?.data[0]?.problem;
  const isAdmin = useHasRole('admin');
  return (
    <>
      <Intro text="A webhook tells a chat channel or a program of yours when to look.">
        <DialogButton label="New webhook" icon={PlusIcon} variant="filled">
          {(close) => <WebhookDialog onClose={close} />}
        </DialogButton>
      </Intro>
      {problem && (
        <Alert color="red" title="Nothing is being sent">
          {problem}
        </Alert>
      )}
      <PagedTable
        list={list}
        empty={
          <Empty
            icon={WebhookIcon}
            title="No webhooks yet"
            text="Nobody is told when something waits, unless the console is open."
          />
        }
        columns={[
          {
            title: 'Address',
            cell: ({ id, url }) => (
              <Anchor component={Link} to={path`/settings/webhooks/${id}`} c="inherit" fw={550}>
                <Excerpt>{url}</Excerpt>
              </Anchor>
            ),
          },
          {
            title: 'Events',
            cell: ({ events }) => (
              <Text inherit c="dimmed">
                {events.length === EVENT_TYPES.length ? 'All' : events.join(', ')}
              </Text>
            ),
          },
          { title: 'Deliveries', narrow: true, cell: (webhook) => <Failures {...webhook} /> },
          isAdmin && { title: 'Actions', narrow: true, cell: (webhook) => <DeleteButton {...webhook} /> },
        ]}
      />
    </>
  );
}

function Failures({ retrying, failed }: Webhook) {
  return (
    <Group gap={6} wrap="nowrap">
      {retrying > 0 && <Badge color="yellow">{retrying} retrying</Badge>}
      {failed > 0 && <Badge color="red">{failed} failed</Badge>}
      {retrying + failed === 0 && <Badge color="green">no failures</Badge>}
    </Group>
  );
}

function DeleteButton({ id, url }: Webhook) {
  return (
    <DialogButton label="Delete" size="xs">
      {(close) => (
        <ConfirmDialog
          title="Delete this webhook?"
          action="Delete"
          send={() => request('delete', path`/webhooks/${id}`)}
          done="The webhook is deleted."
          onClose={close}
        >
          Nothing more is sent to {url}, not even what is still being tried.
        </ConfirmDialog>
      )}
    </DialogButton>
  );
}

function WebhookDialog({ onClose }: DialogProps) {
  const form = useForm({ initialValues: { url: '', events: [...EVENT_TYPES] } });
  const { url, events } = form.values;
  const create = useChange(() => request<CreatedWebhook>('post', '/webhooks', { url: url.trim(), events }), {
    showsError: true,
  });
  if (create.data) {
    return (
      <SecretDialog title="The webhook’s secret" secret={create.data.secret} onClose={onClose}>
        A program checks each delivery’s signature with it, using a Standard Webhooks library. A chat channel
        does not need it.
      </SecretDialog>
    );
  }
  return (
    <FormDialog
      title="New webhook"
      action="Create"
      size="lg"
      change={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <TextInput
        label="Address"
        type="url"
        placeholder="https://"
        required
        data-autofocus
        {...form.getInputProps('url')}
      />
      <Checkbox.Group label="Events" {...form.getInputProps('events')}>
        <Stack gap="xs" mt={6}>
          {EVENT_TYPES.map((type) => (
            <Checkbox key={type} value={type} label={type} description={EVENTS[type]} />
          ))}
        </Stack>
      </Checkbox.Group>
    </FormDialog>
  );
}
