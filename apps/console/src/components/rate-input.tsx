import { Group, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { Spend } from '@world/admin-api';

const PERIODS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week' };

/** A rate as it is being typed. It has no amount where there is no limit. */
export interface Rate {
  amount: string;
  period: string;
}

export function toRate(text = '/d'): Rate {
  const [amount = '', period = 'd'] = text.split('/').map((part) => part.trim());
  return { amount, period };
}

export const fromRate = ({ amount, period }: Rate) =>
  amount.trim() ? `${amount.trim()}/${period}` : undefined;

interface Props {
  label: string;
  required?: boolean;
  value: Rate;
  onChange: (rate: Rate) => void;
}

export function RateInput({ label, required, value, onChange }: Props) {
  // The API also takes periods such as 15m.
  const periods = Object.entries({ [value.period]: value.period, ...PERIODS });
  return (
    <Group gap={6} wrap="nowrap" align="flex-end">
      <TextInput
        label={label}
        flex={1}
        inputMode="decimal"
        pattern=" *[0-9]+([.][0-9]+)? *"
        title="A plain number, such as 2000 or 0.5"
        required={required}
        placeholder={required ? undefined : 'No limit'}
        value={value.amount}
        onChange={({ target }) => onChange({ ...value, amount: target.value })}
      />
      <NativeSelect
        aria-label={`${label}: period`}
        w={128}
        data={periods.map(([period, name]) => ({ value: period, label: `per ${name}` }))}
        value={value.period}
        onChange={({ target }) => onChange({ ...value, period: target.value })}
      />
    </Group>
  );
}

export type SpendRates = Record<keyof Spend, Rate>;

export const toSpendRates = (spend?: Spend | null): SpendRates => ({
  tokens: toRate(spend?.tokens),
  usd: toRate(spend?.usd),
});

export function fromSpendRates(rates: SpendRates): Spend | null {
  const spend = { tokens: fromRate(rates.tokens), usd: fromRate(rates.usd) };
  return (spend.tokens ?? spend.usd) ? spend : null;
}

export function SpendInput({
  value,
  onChange,
}: {
  value: SpendRates;
  onChange: (rates: SpendRates) => void;
}) {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <RateInput
        label="Cap in tokens"
        value={value.tokens}
        onChange={(tokens) => onChange({ ...value, tokens })}
      />
      <RateInput label="Cap in dollars" value={value.usd} onChange={(usd) => onChange({ ...value, usd })} />
    </SimpleGrid>
  );
}
