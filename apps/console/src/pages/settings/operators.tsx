import { Badge, Radio, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { PlusIcon, UsersIcon } from 'lucide-react';
import { type CreatedOperator, type Operator, type Role, ROLES } from '@world/admin-api';
import { path, request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { usePaged } from '../../api/use-paged';
import { ConfirmDialog } from '../../components/confirm-dialog';
import { PagedTable } from '../../components/data-table';
import { DialogButton } from '../../components/dialog-button';
import { Empty } from '../../components/empty';
import { type DialogProps, FormDialog } from '../../components/form-dialog';
import { SecretDialog } from '../../components/secret-dialog';
import { RelativeTime } from '../../components/time';
import { useHasRole, useIdentity } from '../../session/identity';
import { Intro } from './intro';

const RIGHTS: Record<Role, string> = {
  viewer: 'Reads, and changes nothing.',
  approver: 'Also decides approvals and answers questions.',
  admin: 'Does everything.',
};

export function Operators() {
  const list = usePaged<Operator>('/operators', { idOf: ({ name }) => name });
  const isAdmin = useHasRole('admin');
  return (
    <>
      <Intro text="Each operator signs in with a token of their own, and the audit names them.">
        <DialogButton label="New operator" icon={PlusIcon} variant="filled">
          {(close) => <OperatorDialog onClose={close} />}
        </DialogButton>
      </Intro>
      <PagedTable
        list={list}
        empty={
          <Empty
            icon={UsersIcon}
            title="No operators yet"
            text="While everybody shares the admin key, the audit cannot say who decided."
          />
        }
        columns={[
          {
            title: 'Name',
            cell: ({ name }) => (
              <Text inherit fw={550}>
                {name}
              </Text>
            ),
          },
          {
            title: 'Role',
            cell: ({ role }) => <Badge color={role === 'admin' ? 'indigo' : 'gray'}>{role}</Badge>,
          },
          { title: 'Added', cell: ({ created_at }) => <RelativeTime at={created_at} /> },
          isAdmin && { title: 'Actions', narrow: true, cell: ({ name }) => <RemoveButton name={name} /> },
        ]}
      />
    </>
  );
}

function RemoveButton({ name }: { name: string }) {
  const isSelf = useIdentity().name === name;
  return (
    <DialogButton label="Remove" size="xs">
      {(close) => (
        <ConfirmDialog
          title={`Remove ${name}?`}
          action="Remove"
          send={() => request('delete', path`/operators/${name}`)}
          done="The operator is removed."
          onClose={close}
        >
          {isSelf
            ? 'This is you. Your token stops working, and you are'
            : 'Their token stops working, and they are'}{' '}
          signed out everywhere. The audit keeps the name.
        </ConfirmDialog>
      )}
    </DialogButton>
  );
}

function OperatorDialog({ onClose }: DialogProps) {
  const form = useForm({ initialValues: { name: '', role: 'approver' } });
  const { name, role } = form.values;
  const create = useChange(
    () => request<CreatedOperator>('post', '/operators', { name: name.trim(), role }),
    { showsError: true },
  );
  if (create.data) {
    return (
      <SecretDialog title={`The token of ${create.data.name}`} secret={create.data.token} onClose={onClose}>
        It signs in to the console, and works in place of the admin key as far as the role allows.
      </SecretDialog>
    );
  }
  return (
    <FormDialog
      title="New operator"
      action="Create"
      change={create}
      onSubmit={create.mutate}
      onClose={onClose}
    >
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <Radio.Group label="Role" {...form.getInputProps('role')}>
        <Stack gap="xs" mt={6}>
          {ROLES.map((choice) => (
            <Radio key={choice} value={choice} label={choice} description={RIGHTS[choice]} />
          ))}
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}
