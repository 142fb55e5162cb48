import { Button, CopyButton, Group, Modal, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Screen } from './agent-text';
import type { DialogProps } from './form-dialog';

interface Props extends DialogProps {
  title: string;
  secret: string;
  /** What it is for. */
  children: ReactNode;
}

export function SecretDialog({ title, secret, children, onClose }: Props) {
  return (
    <Modal opened title={title} size="lg" onClose={onClose} closeOnClickOutside={false} closeOnEscape={false}>
      <Stack>
        <Text size="sm">
          {children} <b>Copy it now, because it is not shown again.</b>
        </Text>
        <div style={{ userSelect: 'all' }}>
          <Screen whole>{secret}</Screen>
        </div>
        <Group justify="flex-end" gap="xs">
          {/* Browsers give the clipboard only to https and loopback. */}
          {isSecureContext && (
            <CopyButton value={secret}>
              {({ copied, copy }) => (
                <Button variant="default" onClick={copy} data-autofocus>
                  {copied ? 'Copied' : 'Copy'}
                </Button>
              )}
            </CopyButton>
          )}
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
