import { Alert, SimpleGrid, Switch, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { PlusIcon } from 'lucide-react';
import type { Agent, Page } from '@world/admin-api';
import { useNavigate } from 'react-router';
import { ApiError, patchEdited, path, request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { DialogButton } from '../../components/dialog-button';
import { KeyFilter } from '../../components/filters';
import { type DialogProps, FormDialog } from '../../components/form-dialog';
import { fromSpendRates, SpendInput, toSpendRates } from '../../components/rate-input';
import { fromScheduleFields, ScheduleInput, toScheduleFields } from './schedule-input';

const valuesOf = (agent?: Agent) => ({
  key: agent?.key ?? 'default',
  name: agent?.name ?? '',
  hosted: agent?.hosted ?? true,
  instructions: agent?.instructions ?? '',
  model: agent?.model ?? '',
  task: agent?.task ?? '',
  schedule: toScheduleFields(agent?.schedule),
  spend: toSpendRates(agent?.spend),
});
type Values = ReturnType<typeof valuesOf>;

function fieldsOf(values: Values) {
  const definition = values.hosted && {
    instructions: values.instructions.trim() || null,
    model: values.model.trim() || null,
    task: values.task.trim() || null,
    schedule: fromScheduleFields(values.schedule),
  };
  return { ...definition, spend: fromSpendRates(values.spend) };
}

const changesOf = (values: Values) => ({ ...fieldsOf(values), hosted: values.hosted });

async function create(values: Values): Promise<Agent> {
  // The route would replace the definition of an agent with that name.
  const identity = { key: values.key, name: values.name.trim() };
  const same = await request<Page<Agent>>('get', '/agents', undefined, { params: identity });
  if (same.data.length > 0) {
    throw new ApiError(
      `The key ${identity.key} already has an agent named “${identity.name}”. Open it to edit it.`,
    );
  }
  return request('post', '/agents', { ...identity, ...fieldsOf(values) });
}

export function NewAgentButton() {
  return (
    <DialogButton label="New agent" icon={PlusIcon} variant="filled">
      {(close) => <AgentDialog onClose={close} />}
    </DialogButton>
  );
}

export function AgentDialog({ agent, onClose }: DialogProps & { agent?: Agent }) {
  const navigate = useNavigate();
  const form = useForm({ initialValues: valuesOf(agent) });
  const { values, setValues } = form;
  const save = async () => {
    if (agent) {
      await patchEdited(path`/agents/${agent.id}`, changesOf(form.getInitialValues()), changesOf(values));
    } else {
      await navigate(path`/agents/${(await create(values)).id}`);
    }
  };
  const change = useChange(save, { done: 'Saved.', showsError: true, onDone: onClose });
  return (
    <FormDialog
      title={agent ? 'Edit the agent' : 'New hosted agent'}
      action={agent ? 'Save' : 'Create'}
      size="lg"
      change={change}
      onSubmit={change.mutate}
      onClose={onClose}
    >
      {agent ? (
        <Switch
          label="Hosted: it runs here, on a schedule or a message"
          {...form.getInputProps('hosted', { type: 'checkbox' })}
        />
      ) : (
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
          <KeyFilter
            required
            clearable={false}
            allowDeselect={false}
            value={values.key}
            onChange={(key) => setValues({ key })}
          />
        </SimpleGrid>
      )}
      {agent?.hosted && !values.hosted && (
        <Alert color="yellow">
          Saving deletes its instructions, task and schedule. Its notes and files stay.
        </Alert>
      )}
      {values.hosted && (
        <>
          <Textarea
            label="Instructions"
            description="What holds for all of its runs."
            rows={3}
            resize="vertical"
            {...form.getInputProps('instructions')}
          />
          <ScheduleInput value={values.schedule} onChange={(schedule) => setValues({ schedule })} />
          {(values.schedule.kind !== 'none' || agent?.task) && (
            <Textarea
              label="Task"
              description="What each firing asks for."
              required={values.schedule.kind !== 'none'}
              rows={3}
              resize="vertical"
              {...form.getInputProps('task')}
            />
          )}
          <TextInput
            label="Model"
            placeholder="As in the setting AGENT_MODEL"
            {...form.getInputProps('model')}
          />
        </>
      )}
      <SpendInput value={values.spend} onChange={(spend) => setValues({ spend })} />
    </FormDialog>
  );
}
