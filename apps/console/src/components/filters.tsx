import { Select, type SelectProps, TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { SearchIcon } from 'lucide-react';
import { useState } from 'react';
import { useKeys } from '../api/use-resource';

const TYPING_MS = 250;

interface Filter {
  label: string;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Reports its text when the typing stops. Until it loses the focus, that text is ahead of the address. */
export function TextFilter({ value, onChange, ...input }: Filter & Omit<TextInputProps, keyof Filter>) {
  const [typed, setTyped] = useState<string>();
  const report = useDebouncedCallback((text: string) => onChange(text.trim() || undefined), TYPING_MS);
  return (
    <TextInput
      flex="1 1 140px"
      {...input}
      value={typed ?? value ?? ''}
      onChange={({ target }) => {
        setTyped(target.value);
        report(target.value);
      }}
      onBlur={() => {
        report.flush();
        setTyped(undefined);
      }}
    />
  );
}

export function SearchFilter(filter: Filter) {
  return <TextFilter type="search" flex="3 1 220px" leftSection={<SearchIcon size={16} />} {...filter} />;
}

export function ChoiceFilter({ value, onChange, ...select }: Filter & Omit<SelectProps, keyof Filter>) {
  return (
    <Select
      flex="1 1 140px"
      placeholder="Any"
      clearable
      {...select}
      value={value ?? null}
      onChange={(chosen) => onChange(chosen ?? undefined)}
    />
  );
}

/** The audit and the usage outlast a key, so one in the address is offered even if it has been revoked. */
export function KeyFilter(filter: Omit<Filter, 'label'> & Omit<SelectProps, keyof Filter>) {
  const names = new Set(useKeys(60_000).data?.data.map(({ name }) => name));
  if (filter.value) names.add(filter.value);
  return <ChoiceFilter label="Key" searchable limit={100} data={[...names]} {...filter} />;
}
