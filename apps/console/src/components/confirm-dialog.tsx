import { Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useChange } from '../api/use-change';
import { type DialogProps, FormDialog } from './form-dialog';

interface Props extends DialogProps {
  title: string;
  action: string;
  send: () => Promise<unknown>;
  done: string;
  onDone?: () => unknown;
  /** A name that has to be typed first, where data would be lost. */
  typed?: string;
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmDialog({ send, done, onDone, typed, children, ...dialog }: Props) {
  const [text, setText] = useInputState('');
  const change = useChange(send, {
    done,
    showsError: true,
    onDone() {
      dialog.onClose();
      onDone?.();
    },
  });
  const disabled = typed !== undefined && text.trim() !== typed;
  return (
    <FormDialog {...dialog} danger disabled={disabled} change={change} onSubmit={change.mutate}>
      <Text size="sm">{children}</Text>
      {typed && (
        <TextInput label={`Type “${typed}” to confirm`} value={text} onChange={setText} data-autofocus />
      )}
    </FormDialog>
  );
}
