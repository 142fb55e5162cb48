import {
  ActionIcon,
  Autocomplete,
  Button,
  Fieldset,
  Group,
  Stack,
  Switch,
  TagsInput,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { PlusIcon, XIcon } from 'lucide-react';
import type { Key, KeySecret } from '@world/admin-api';
import { ApiError, patchEdited, path, request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { useCommands } from '../../api/use-resource';
import { type DialogProps, FormDialog } from '../../components/form-dialog';
import {
  fromRate,
  fromSpendRates,
  RateInput,
  SpendInput,
  toRate,
  toSpendRates,
} from '../../components/rate-input';
import { SecretDialog } from '../../components/secret-dialog';
import { patternsOf } from './patterns';

const valuesOf = (key?: Key) => ({
  name: '',
  hasAllowList: Boolean(key?.allow),
  allow: key?.allow ?? [],
  approve: key?.approve ?? [],
  budgets: Object.entries(key?.budgets ?? {}).map(([pattern, rate]) => ({ pattern, rate: toRate(rate) })),
  spend: toSpendRates(key?.spend),
});

function rulesOf(values: ReturnType<typeof valuesOf>) {
  const budgets = Object.fromEntries(
    values.budgets.map(({ pattern, rate }) => [pattern.trim(), fromRate(rate) ?? '']),
  );
  if (Object.keys(budgets).length < values.budgets.length) {
    throw new ApiError('Two budgets are for the same commands.');
  }
  return {
    allow: values.hasAllowList ? values.allow : null,
    approve: values.approve,
    budgets,
    spend: fromSpendRates(values.spend),
  };
}

export function KeyDialog({ of: key, onClose }: DialogProps & { of?: Key }) {
  const patterns = patternsOf(useCommands());
  const form = useForm({ initialValues: valuesOf(key) });
  const { values } = form;
  const save = async (): Promise<KeySecret | undefined> => {
    if (!key) return request('post', '/keys', { name: values.name.trim(), ...rulesOf(values) });
    await patchEdited(path`/keys/${key.name}`, rulesOf(form.getInitialValues()), rulesOf(values));
  };
  const change = useChange(save, {
    done: key && 'Saved.',
    showsError: true,
    onDone: key && onClose,
  });
  if (change.data) return <KeySecretDialog secret={change.data} onClose={onClose} />;
  const tags = { data: patterns, placeholder: 'Such as twitter post, or exo *' };
  return (
    <FormDialog
      title={key ? `Policy of ${key.name}` : 'New key'}
      action={key ? 'Save' : 'Create'}
      size="lg"
      change={change}
      onSubmit={change.mutate}
      onClose={onClose}
    >
      {!key && <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />}
      <Switch
        label="Allow only some commands"
        {...form.getInputProps('hasAllowList', { type: 'checkbox' })}
      />
      {values.hasAllowList && <TagsInput label="May run" {...tags} {...form.getInputProps('allow')} />}
      <TagsInput
        label="Needs approval"
        description="These wait for an operator each time."
        {...tags}
        {...form.getInputProps('approve')}
      />
      <Fieldset legend="Budgets">
        <Stack gap="sm">
          {values.budgets.map(({ rate }, index) => (
            <Group key={index} gap={6} align="flex-end">
              <Autocomplete
                label="Commands"
                required
                flex="1 1 180px"
                data={patterns}
                {...form.getInputProps(`budgets.${index}.pattern`)}
              />
              <div style={{ flex: '1 1 200px' }}>
                <RateInput
                  label="At most"
                  required
                  value={rate}
                  onChange={(changed) => form.setFieldValue(`budgets.${index}.rate`, changed)}
                />
              </div>
              <ActionIcon
                variant="subtle"
                color="gray"
                size="input-sm"
                aria-label="Remove this budget"
                onClick={() => form.removeListItem('budgets', index)}
              >
                <XIcon size={16} />
              </ActionIcon>
            </Group>
          ))}
          <Button
            variant="default"
            size="xs"
            w="fit-content"
            leftSection={<PlusIcon size={14} />}
            onClick={() => form.insertListItem('budgets', { pattern: '', rate: toRate('/h') })}
          >
            Add a budget
          </Button>
        </Stack>
      </Fieldset>
      <SpendInput value={values.spend} onChange={(spend) => form.setValues({ spend })} />
    </FormDialog>
  );
}

export function KeySecretDialog({ secret: { name, key }, onClose }: DialogProps & { secret: KeySecret }) {
  return (
    <SecretDialog title={`The secret of ${name}`} secret={key} onClose={onClose}>
      Agents send this as their API key.
    </SecretDialog>
  );
}
