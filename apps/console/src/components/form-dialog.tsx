import { Alert, Button, Group, Modal, type ModalProps, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { NavigationType, useBlocker } from 'react-router';
import type { ApiError } from '../api/request';

export interface DialogProps {
  onClose: () => void;
}

interface Props extends DialogProps {
  title: string;
  /** The label of the button that sends it. */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  size?: ModalProps['size'];
  change: { isPending: boolean; error: ApiError | null };
  onSubmit: () => void;
  children: ReactNode;
}

/** A form, or a question before something that cannot be undone. No error, Escape or Back loses its input. */
export function FormDialog({
  title,
  action,
  danger,
  disabled,
  size,
  change,
  onSubmit,
  onClose,
  children,
}: Props) {
  const [isEdited, setEdited] = useState(false);
  const [isWarned, setWarned] = useState(false);
  // A reply that is on its way may hold an error, or a secret that is shown only once.
  const staysOpen = isEdited || change.isPending;
  const back = useBlocker(({ historyAction }) => staysOpen && historyAction === NavigationType.Pop);
  return (
    <Modal
      opened
      title={title}
      size={size}
      onClose={staysOpen ? () => setWarned(true) : onClose}
      closeOnClickOutside={false}
    >
      <form
        onChange={() => setEdited(true)}
        onSubmit={(event) => {
          event.preventDefault();
          if (!change.isPending) onSubmit();
        }}
      >
        <Stack>
          {children}
          <Group justify="flex-end" gap="xs" className="dialog-buttons">
            {isEdited && (isWarned || back.state === 'blocked') && (
              <Alert color="yellow" w="100%">
                To leave without what you have entered, press Discard.
              </Alert>
            )}
            {change.error && (
              <Alert color="red" w="100%">
                {change.error.message}
              </Alert>
            )}
            <Button variant="default" disabled={change.isPending} onClick={onClose}>
              {isEdited ? 'Discard' : 'Go back'}
            </Button>
            <Button
              type="submit"
              color={danger ? 'red' : undefined}
              loading={change.isPending}
              disabled={disabled}
            >
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
