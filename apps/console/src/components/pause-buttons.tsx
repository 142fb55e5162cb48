import { Button, type ButtonProps, Checkbox, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { PauseIcon, PlayIcon } from 'lucide-react';
import { request } from '../api/request';
import { useChange } from '../api/use-change';
import { useHasRole } from '../session/identity';
import { DialogButton } from './dialog-button';
import { type DialogProps, FormDialog } from './form-dialog';

interface Target {
  /** Default: all keys. */
  keyName?: string;
}

export function PauseButton({ keyName }: Target) {
  return (
    <DialogButton label={keyName ? 'Pause' : 'Pause everything'} icon={PauseIcon}>
      {(close) => <PauseDialog keyName={keyName} onClose={close} />}
    </DialogButton>
  );
}

function PauseDialog({ keyName, onClose }: Target & DialogProps) {
  const [hard, setHard] = useInputState(false);
  const pause = useChange(() => request('post', '/pause', { key: keyName, hard }), {
    showsError: true,
    onDone: onClose,
  });
  return (
    <FormDialog
      title={keyName ? `Pause the key ${keyName}?` : 'Pause everything?'}
      action="Pause"
      change={pause}
      onSubmit={pause.mutate}
      onClose={onClose}
    >
      <Text size="sm">
        Agents can then only run reads. Hosted runs stop before their next step, and go on when you resume.
      </Text>
      <Checkbox label="Also stop the reads that call a paid service" checked={hard} onChange={setHard} />
    </FormDialog>
  );
}

export function ResumeButton({ keyName, ...button }: Target & ButtonProps) {
  const resume = useChange(() => request('post', '/resume', { key: keyName }), { done: 'Resumed.' });
  if (!useHasRole('admin')) return null;
  return (
    <Button
      variant="default"
      leftSection={<PlayIcon size={14} />}
      loading={resume.isPending}
      onClick={() => resume.mutate()}
      {...button}
    >
      Resume
    </Button>
  );
}
