import { Group, Progress, Stack, Text } from '@mantine/core';
import type { Allowance } from '@world/admin-api';
import { formatCount, formatUsd } from '../format/numbers';
import { RelativeTime } from './time';

const NEARLY_SPENT = 0.8;

export function Allowances({ allowances }: { allowances: Allowance[] }) {
  return (
    <Stack gap="xs" miw={200}>
      {allowances.map((allowance) => (
        <Meter key={allowance.pattern ?? allowance.unit} {...allowance} />
      ))}
    </Stack>
  );
}

function Meter({ unit, pattern, rate, limit, used, resets_at }: Allowance) {
  const name = pattern ?? (unit === 'usd' ? 'Money' : 'Tokens');
  const format = unit === 'usd' ? formatUsd : formatCount;
  const share = limit > 0 ? Math.min(used / limit, 1) : 1;
  return (
    <div>
      <Group justify="space-between" gap="0 1rem" mb={3} fz="xs">
        <Text inherit fw={500}>
          {name}
        </Text>
        <Text inherit c="dimmed">
          {format(used)} of {format(limit)}
          {rate.slice(rate.indexOf('/'))}
          {resets_at && (
            <>
              , resets <RelativeTime at={resets_at} />
            </>
          )}
        </Text>
      </Group>
      <Progress
        size="sm"
        value={Math.round(share * 100)}
        color={share === 1 ? 'red' : share >= NEARLY_SPENT ? 'yellow' : undefined}
        aria-label={`${name} used`}
      />
    </div>
  );
}
