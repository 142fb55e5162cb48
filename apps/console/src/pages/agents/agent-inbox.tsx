import { Badge, Text } from '@mantine/core';
import { MailIcon } from 'lucide-react';
import type { Message } from '@world/admin-api';
import { path } from '../../api/request';
import { usePaged } from '../../api/use-paged';
import { Excerpt, LongProse } from '../../components/agent-text';
import { PagedTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { RelativeTime } from '../../components/time';
import { useAgent } from './agent-page';

const KINDS: Record<Message['kind'], string> = {
  agent: 'From an agent',
  operator: 'From an operator',
  answer: 'An answer',
  reminder: 'A reminder',
  mention: 'A mention',
  change: 'A watch saw a change',
  stopped: 'A watch has stopped',
};

export function AgentInbox() {
  const list = usePaged<Message>(path`/agents/${useAgent().id}/messages`, { idOf: ({ id }) => id });
  return (
    <PagedTable
      list={list}
      empty={
        <Empty
          icon={MailIcon}
          title="Its inbox is empty"
          text="Messages, answers and reminders arrive here."
        />
      }
      columns={[
        {
          title: 'Message',
          cell: ({ kind, from, about, text, file }) => (
            <>
              <Excerpt fz="xs" c="dimmed">
                {[KINDS[kind], from, about, file && `with the file ${file}`].filter(Boolean).join(' · ')}
              </Excerpt>
              <LongProse>{text}</LongProse>
            </>
          ),
        },
        {
          title: 'State',
          narrow: true,
          cell: ({ read }) =>
            read ? (
              <Text inherit c="dimmed">
                read
              </Text>
            ) : (
              <Badge>unread</Badge>
            ),
        },
        { title: 'Arrived', narrow: true, cell: ({ created_at }) => <RelativeTime at={created_at} /> },
      ]}
    />
  );
}
