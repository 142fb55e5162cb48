import { Anchor, Code, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { KeyRoundIcon, PencilIcon, RefreshCwIcon, TrashIcon } from 'lucide-react';
import type { Key, KeySecret } from '@world/admin-api';
import { Link, useNavigate, useParams } from 'react-router';
import { path, request, withQuery } from '../../api/request';
import { useChange } from '../../api/use-change';
import { useKeys } from '../../api/use-resource';
import { Allowances } from '../../components/allowances';
import { ConfirmDialog } from '../../components/confirm-dialog';
import { DialogButton } from '../../components/dialog-button';
import { Empty } from '../../components/empty';
import { Facts } from '../../components/facts';
import { type DialogProps, FormDialog } from '../../components/form-dialog';
import { Page } from '../../components/page';
import { PauseButton, ResumeButton } from '../../components/pause-buttons';
import { QueryView } from '../../components/query-view';
import { Section } from '../../components/section';
import { Time } from '../../components/time';
import { formatBytes } from '../../format/numbers';
import { KeyDialog, KeySecretDialog } from './key-dialog';
import { PauseBadge } from './keys-page';

/** Its secret is a setting, so it can be neither rotated nor revoked here. */
const DEFAULT_KEY = 'default';

export function KeyPage() {
  const name = useParams().name!;
  const keys = useKeys();
  const key = keys.data?.data.find((candidate) => candidate.name === name);
  return (
    <Page
      title={name}
      back={{ to: '/keys', label: 'Keys' }}
      badges={key && <PauseBadge of={key} />}
      actions={key && <Actions of={key} />}
    >
      <QueryView query={keys}>
        {() =>
          key ? (
            <Details of={key} />
          ) : (
            <Empty
              icon={KeyRoundIcon}
              title="There is no key of this name"
              text="It may have been revoked."
            />
          )
        }
      </QueryView>
    </Page>
  );
}

function Details({ of: key }: { of: Key }) {
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
      <Section title="Policy">
        <Facts
          facts={{
            'May run': key.allow ? <Patterns patterns={key.allow} /> : 'Any command',
            'Needs approval': <Patterns patterns={key.approve} />,
            Stored: formatBytes(key.storage_bytes),
            Created: <Time at={key.created_at} />,
            Secret: key.name === DEFAULT_KEY && 'It is the setting WORLD_INTERFACE_KEY.',
            'See its': (
              <Group>
                {['agents', 'runs', 'audit', 'usage'].map((page) => (
                  <Anchor key={page} component={Link} to={withQuery(`/${page}`, { key: key.name })}>
                    {page}
                  </Anchor>
                ))}
              </Group>
            ),
          }}
        />
      </Section>
      <Stack>
        <Section title="Budgets and spending caps">
          {key.allowances.length > 0 ? (
            <Allowances allowances={key.allowances} />
          ) : (
            <Text size="sm" c="dimmed">
              This key has none.
            </Text>
          )}
        </Section>
      </Stack>
    </SimpleGrid>
  );
}

function Patterns({ patterns }: { patterns: string[] }) {
  if (patterns.length === 0) return 'Nothing';
  return (
    <Group gap={6}>
      {patterns.map((pattern) => (
        <Code key={pattern}>{pattern}</Code>
      ))}
    </Group>
  );
}

function Actions({ of: key }: { of: Key }) {
  const navigate = useNavigate();
  const { name } = key;
  return (
    <>
      <DialogButton label="Edit the policy" icon={PencilIcon} variant="filled">
        {(close) => <KeyDialog of={key} onClose={close} />}
      </DialogButton>
      {key.paused ? <ResumeButton keyName={name} /> : <PauseButton keyName={name} />}
      {name !== DEFAULT_KEY && (
        <>
          <DialogButton label="Rotate" icon={RefreshCwIcon}>
            {(close) => <RotateDialog name={name} onClose={close} />}
          </DialogButton>
          <DialogButton label="Revoke" icon={TrashIcon} c="var(--mantine-color-error)">
            {(close) => (
              <ConfirmDialog
                title={`Revoke the key ${name}?`}
                action="Revoke for good"
                typed={name}
                send={() => request('delete', path`/keys/${name}`)}
                done="The key is revoked."
                onDone={() => navigate('/keys')}
                onClose={close}
              >
                Its agents stop working, and their data can no longer be reached, even by a new key of the
                same name. To replace a leaked secret, rotate it instead.
              </ConfirmDialog>
            )}
          </DialogButton>
        </>
      )}
    </>
  );
}

function RotateDialog({ name, onClose }: DialogProps & { name: string }) {
  const rotate = useChange(() => request<KeySecret>('post', path`/keys/${name}/rotate`), {
    showsError: true,
  });
  if (rotate.data) return <KeySecretDialog secret={rotate.data} onClose={onClose} />;
  return (
    <FormDialog
      title={`Rotate the key ${name}?`}
      action="Rotate"
      danger
      change={rotate}
      onSubmit={rotate.mutate}
      onClose={onClose}
    >
      <Text size="sm">The old secret stops working at once. Its agents keep their data.</Text>
    </FormDialog>
  );
}
