import { Anchor, Breadcrumbs, Drawer, Group, Paper, Text } from '@mantine/core';
import { FileIcon, FolderIcon } from 'lucide-react';
import type { WorkspaceEntry } from '@world/admin-api';
import { Link } from 'react-router';
import { withQuery } from '../../api/request';
import { useFilters } from '../../api/use-paged';
import { useResource } from '../../api/use-resource';
import { Verbatim } from '../../components/agent-text';
import { DataTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { QueryView } from '../../components/query-view';
import { RelativeTime } from '../../components/time';
import { formatBytes } from '../../format/numbers';
import { useAgent } from './agent-page';
import { FileContent } from './file-content';
import { fileUrl, useFolder } from './workspace';

/** Each listing is a job for the shell worker. */
const POLL_MS = 10_000;

const linkTo = (folder: string[], file?: string) => withQuery('', { folder: folder.join('/'), file });

export function AgentFiles() {
  const agent = useAgent();
  const folder = useFolder();
  const listing = useResource<{ data: WorkspaceEntry[] }>(`${fileUrl(agent, folder)}/`, { every: POLL_MS });

  const [filter, setFilter] = useFilters('file');
  const opened = listing.data?.data.find(({ name, type }) => name === filter.file && type === 'file');

  const nameCell = ({ name, type }: WorkspaceEntry) => {
    const label = <Verbatim>{name}</Verbatim>;
    const Symbol = type === 'folder' ? FolderIcon : FileIcon;
    return (
      <Group gap="xs" wrap="nowrap">
        <Symbol size={16} style={{ flexShrink: 0 }} />
        {type === 'folder' && (
          <Anchor component={Link} to={linkTo([...folder, name])}>
            {label}/
          </Anchor>
        )}
        {type === 'file' && (
          <Anchor component={Link} to={linkTo(folder, name)} preventScrollReset>
            {label}
          </Anchor>
        )}
        {(type === 'link' || type === 'other') && (
          <Text inherit>
            {label} ({type === 'link' ? 'a link' : 'not a regular file'})
          </Text>
        )}
      </Group>
    );
  };

  return (
    <>
      {folder.length > 0 && (
        <Breadcrumbs styles={{ root: { flexWrap: 'wrap' }, breadcrumb: { whiteSpace: 'normal' } }}>
          {['Workspace', ...folder].map((name, depth) => (
            <Anchor key={depth} component={Link} to={linkTo(folder.slice(0, depth))}>
              <Verbatim>{name}</Verbatim>
            </Anchor>
          ))}
        </Breadcrumbs>
      )}
      <Paper>
        <QueryView query={listing}>
          {({ data }) => (
            <DataTable
              rows={data}
              idOf={({ name }) => name}
              empty={<Empty icon={FolderIcon} title="This folder is empty" />}
              columns={[
                { title: 'Name', cell: nameCell },
                {
                  title: 'Size',
                  narrow: true,
                  cell: ({ type, size }) => type === 'file' && formatBytes(size ?? 0),
                },
                { title: 'Changed', narrow: true, cell: ({ modified }) => <RelativeTime at={modified} /> },
              ]}
            />
          )}
        </QueryView>
      </Paper>
      <Drawer
        opened={opened !== undefined}
        position="right"
        size="xl"
        title={<Verbatim>{opened?.name ?? ''}</Verbatim>}
        onClose={() => setFilter({ file: undefined })}
      >
        {opened && <FileContent url={fileUrl(agent, [...folder, opened.name])} file={opened} />}
      </Drawer>
    </>
  );
}
