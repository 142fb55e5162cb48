import { Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useChange } from '../api/use-change';
import { type DialogProps, FormDialog } from './form-dialog';

interface Props<Result> extends DialogProps {
  title: string;
  action: string;
  danger?: boolean;
  label: string;
  description: string;
  optional?: boolean;
  send: (text: string) => Promise<Result>;
  done: string;
  onDone?: (result: Result) => unknown;
}

/** Asks for one text, and sends it. */
export function TextDialog<Result>({
  label,
  description,
  optional,
  send,
  done,
  onDone,
  ...dialog
}: Props<Result>) {
  const [text, setText] = useInputState('');
  const change = useChange(send, {
    done,
    showsError: true,
    onDone(result) {
      dialog.onClose();
      onDone?.(result);
    },
  });
  return (
    <FormDialog {...dialog} size="lg" change={change} onSubmit={() => change.mutate(text)}>
      <Textarea
        label={label}
        description={description}
        required={!optional}
        rows={5}
        resize="vertical"
        data-autofocus
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}
