import { Autocomplete, Group, Input, Radio, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { Firings, Schedule } from '@world/admin-api';
import { useResource } from '../../api/use-resource';
import { useLastingError } from '../../components/query-view';
import { describeSchedule } from '../../format/names';
import { formatFullTime } from '../../format/time';

const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];
const TYPING_MS = 300;

export interface ScheduleFields {
  kind: string;
  every: string;
  cron: string;
  timezone: string;
}

export function toScheduleFields(schedule?: Schedule | null): ScheduleFields {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const fields = { kind: 'none', every: '1h', cron: '0 9 * * 1-5', timezone };
  if (!schedule) return fields;
  if ('every' in schedule) return { ...fields, kind: 'every', ...schedule };
  return { ...fields, kind: 'cron', timezone: 'UTC', ...schedule };
}

export function fromScheduleFields({ kind, every, cron, timezone }: ScheduleFields): Schedule | null {
  if (kind === 'none') return null;
  return kind === 'every'
    ? { every: every.trim() }
    : { cron: cron.trim(), timezone: timezone.trim() || undefined };
}

interface Props {
  value: ScheduleFields;
  onChange: (fields: ScheduleFields) => void;
}

export function ScheduleInput({ value, onChange }: Props) {
  const set = (changes: Partial<ScheduleFields>) => onChange({ ...value, ...changes });
  const schedule = fromScheduleFields(useDebouncedValue(value, TYPING_MS)[0]);
  return (
    <Stack gap="sm">
      <Radio.Group label="Schedule" value={value.kind} onChange={(kind) => set({ kind })}>
        <Group mt={6}>
          <Radio value="none" label="None" />
          <Radio value="every" label="At an interval" />
          <Radio value="cron" label="At set times" />
        </Group>
      </Radio.Group>
      {value.kind === 'every' && (
        <TextInput
          label="Every"
          description="Such as 90s, 15m or 1h30m."
          required
          value={value.every}
          onChange={({ target }) => set({ every: target.value })}
        />
      )}
      {value.kind === 'cron' && (
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput
            label="Cron expression"
            required
            value={value.cron}
            onChange={({ target }) => set({ cron: target.value })}
          />
          <Autocomplete
            label="Time zone"
            data={ZONES}
            limit={20}
            value={value.timezone}
            onChange={(timezone) => set({ timezone })}
          />
        </SimpleGrid>
      )}
      {schedule && (
        <Input.Wrapper
          label="Next firings, in your time"
          labelElement="div"
          description={describeSchedule(schedule)}
          aria-live="polite"
        >
          <NextFirings schedule={schedule} />
        </Input.Wrapper>
      )}
    </Stack>
  );
}

/** The preview counts an interval from now. A saved one is already counting towards its `first` firing. */
export function NextFirings({ schedule, first }: { schedule: Schedule; first?: string | null }) {
  const firings = useResource<Firings>('/schedules/preview', { params: schedule, every: 10_000 });
  const error = useLastingError(firings);
  if (error) return <Input.Error size="md">{error.message}</Input.Error>;
  const times = firings.data?.data.map(Date.parse) ?? [];
  const shift = first && times[0] && 'every' in schedule ? Date.parse(first) - times[0] : 0;
  return times
    .map((time) => new Date(time + shift).toISOString())
    .map((at) => (
      <Text key={at} size="sm">
        <time dateTime={at}>{formatFullTime(at)}</time>
      </Text>
    ));
}
