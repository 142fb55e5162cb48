import { Code, Group } from '@mantine/core';
import { NotebookTextIcon } from 'lucide-react';
import type { Note } from '@world/admin-api';
import { path } from '../../api/request';
import { useFilters, usePaged } from '../../api/use-paged';
import { LongProse } from '../../components/agent-text';
import { PagedTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { SearchFilter } from '../../components/filters';
import { RelativeTime } from '../../components/time';
import { useAgent } from './agent-page';

export function AgentNotes() {
  const [filter, setFilter] = useFilters('search');
  const list = usePaged<Note>(path`/agents/${useAgent().id}/notes`, { params: filter, idOf: ({ id }) => id });
  return (
    <>
      <Group>
        <SearchFilter
          label="Search the notes"
          value={filter.search}
          onChange={(search) => setFilter({ search })}
        />
      </Group>
      <PagedTable
        list={list}
        empty={
          <Empty
            icon={NotebookTextIcon}
            title={filter.search ? 'No note matches' : 'No notes yet'}
            text={
              <>
                An agent keeps notes with <Code>exo create_note</Code>.
              </>
            }
          />
        }
        columns={[
          { title: 'Note', cell: ({ text }) => <LongProse>{text}</LongProse> },
          { title: 'Number', narrow: true, cell: ({ id }) => `#${id}` },
          { title: 'Saved', narrow: true, cell: ({ created_at }) => <RelativeTime at={created_at} /> },
        ]}
      />
    </>
  );
}
