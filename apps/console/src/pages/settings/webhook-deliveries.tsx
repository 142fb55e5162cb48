import { Button, Text } from '@mantine/core';
import { SendIcon, WebhookIcon } from 'lucide-react';
import type { Delivery, Page, Webhook } from '@world/admin-api';
import { useParams } from 'react-router';
import { path, request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { usePaged } from '../../api/use-paged';
import { useResource } from '../../api/use-resource';
import { Excerpt } from '../../components/agent-text';
import { PagedTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { StatusBadge } from '../../components/status-badge';
import { RelativeTime, Time } from '../../components/time';
import { plural } from '../../format/numbers';
import { useHasRole } from '../../session/identity';
import { Intro } from './intro';

const mayRetry = ({ status, error }: Delivery) => status !== 'delivered' && error !== null;

export function WebhookDeliveries() {
  const webhookId = useParams().id!;
  const url = path`/webhooks/${webhookId}`;
  const webhook = useResource<Page<Webhook>>('/webhooks').data?.data.find(({ id }) => id === webhookId);
  const list = usePaged<Delivery>(`${url}/deliveries`, { idOf: ({ id }) => id });
  const test = useChange(() => request('post', `${url}/test`));
  const retry = useChange((id: string) => request('post', url + path`/deliveries/${id}/retry`), {
    done: 'It is being sent again.',
  });
  const isAdmin = useHasRole('admin');
  return (
    <>
      <Intro text={webhook && `Deliveries to ${webhook.url}, newest first.`}>
        {isAdmin && webhook && (
          <Button
            variant="default"
            leftSection={<SendIcon size={16} />}
            loading={test.isPending}
            onClick={() => test.mutate()}
          >
            Send a test
          </Button>
        )}
      </Intro>
      <PagedTable
        list={list}
        empty={<Empty icon={WebhookIcon} title="Nothing has been sent yet" />}
        columns={[
          {
            title: 'Event',
            cell: ({ type, error }) => (
              <>
                <Text inherit fw={550}>
                  {type}
                </Text>
                {error && <Excerpt c="var(--mantine-color-error)">{error}</Excerpt>}
              </>
            ),
          },
          { title: 'Status', narrow: true, cell: ({ status }) => <StatusBadge status={status} /> },
          {
            title: 'Attempts',
            narrow: true,
            cell: ({ attempts, next_attempt_at: next }) => (
              <>
                {plural(attempts, 'attempt')}
                {next && (
                  <>
                    , next <RelativeTime at={next} />
                  </>
                )}
              </>
            ),
          },
          { title: 'Happened', narrow: true, cell: ({ created_at }) => <Time at={created_at} /> },
          isAdmin &&
            list.query.data?.data.some(mayRetry) === true && {
              title: 'Actions',
              narrow: true,
              cell: (delivery) =>
                mayRetry(delivery) && (
                  <Button variant="default" size="xs" onClick={() => retry.mutate(delivery.id)}>
                    Retry now
                  </Button>
                ),
            },
        ]}
      />
    </>
  );
}
