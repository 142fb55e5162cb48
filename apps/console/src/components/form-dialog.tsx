import { Alert, Button, Group, Modal, type ModalProps, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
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

/** A form, or a question before something that cannot be undone. After an error it stays open, with its input. */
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
  return (
    <Modal opened title={title} size={size} onClose={onClose} closeOnClickOutside={false}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!change.isPending) onSubmit();
        }}
      >
        <Stack>
          {children}
          <Group justify="flex-end" gap="xs" className="dialog-buttons">
            {change.error && (
              <Alert color="red" w="100%">
                {change.error.message}
              </Alert>
            )}
            <Button variant="default" onClick={onClose}>
              Go back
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
