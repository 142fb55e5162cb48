import { Button, Stack, Text } from '@mantine/core';
import { DownloadIcon } from 'lucide-react';
import { useQuery } from '@tanstack/react-query';
import type { WorkspaceEntry } from '@world/admin-api';
import { RESOURCES_KEY } from '../../api/query-client';
import { request } from '../../api/request';
import { Screen } from '../../components/agent-text';
import { QueryView } from '../../components/query-view';
import { formatBytes } from '../../format/numbers';

const LARGEST_SHOWN = 256 * 1024;

export function FileContent({ url, file }: { url: string; file: WorkspaceEntry }) {
  const size = file.size ?? 0;
  const text = useQuery({
    queryKey: [...RESOURCES_KEY, url, file.modified],
    queryFn: async () =>
      new TextDecoder().decode(
        await request<ArrayBuffer>('get', url, undefined, { responseType: 'arraybuffer' }),
      ),
    enabled: size <= LARGEST_SHOWN,
  });
  return (
    <Stack>
      <Button
        component="a"
        href={`/admin${url}`}
        target="_blank"
        variant="default"
        w="fit-content"
        leftSection={<DownloadIcon size={16} />}
      >
        Download ({formatBytes(size)})
      </Button>
      {size > LARGEST_SHOWN ? (
        <Text size="sm">A file over {formatBytes(LARGEST_SHOWN)} is not shown here.</Text>
      ) : (
        <QueryView query={text}>
          {(content) =>
            content.includes('\0') ? (
              <Text size="sm">This file is not text in UTF-8.</Text>
            ) : (
              <Screen whole>{content}</Screen>
            )
          }
        </QueryView>
      )}
    </Stack>
  );
}
