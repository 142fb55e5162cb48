import { Alert, Anchor, Group, Image, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { CheckIcon, XIcon } from 'lucide-react';
import type { ApprovalInFull, Decision } from '@world/admin-api';
import { path, request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { Screen, Verbatim } from '../../components/agent-text';
import { DialogButton } from '../../components/dialog-button';
import { type DialogProps, FormDialog } from '../../components/form-dialog';
import { TextDialog } from '../../components/text-dialog';
import { WaitingDetail } from './waiting-detail';

export function ApprovalDetail() {
  return (
    <WaitingDetail<ApprovalInFull> kind="approvals" title="This command will run">
      {(approval) => (
        <>
          <Screen whole>{approval.command}</Screen>
          {approval.preview && <Screen whole>{approval.preview}</Screen>}
          <Picture {...approval.picture} />
          <Group gap="xs">
            <DialogButton label="Approve" icon={CheckIcon} role="approver" variant="filled">
              {(close) => <ApproveDialog approval={approval} onClose={close} />}
            </DialogButton>
            <DialogButton label="Reject" icon={XIcon} role="approver">
              {(close) => (
                <TextDialog
                  title="Reject this command?"
                  action="Reject"
                  danger
                  label="Reason"
                  description="The agent is shown this, and may try something else."
                  optional
                  send={(reason) =>
                    request('post', path`/approvals/${approval.id}/reject`, {
                      reason: reason.trim() || undefined,
                    })
                  }
                  done="Rejected."
                  onClose={close}
                />
              )}
            </DialogButton>
          </Group>
        </>
      )}
    </WaitingDetail>
  );
}

function Picture({ path, url }: { path?: string; url?: string }) {
  if (path) {
    return (
      <Image
        src={path}
        alt="The picture that will be posted"
        mah={360}
        fit="scale-down"
        w="auto"
        maw="100%"
        style={{ alignSelf: 'flex-start' }}
      />
    );
  }
  if (!url) return null;
  return (
    <Alert color="yellow" role="note">
      <Text inherit>
        Its picture is on another host, so the console does not load it:{' '}
        <Anchor
          href={/^https?:\/\//i.test(url) ? url : undefined}
          target="_blank"
          rel="noreferrer"
          c="inherit"
        >
          <Verbatim>{url}</Verbatim>
        </Anchor>
      </Text>
    </Alert>
  );
}

function ApproveDialog({ approval, onClose }: DialogProps & { approval: ApprovalInFull }) {
  const approve = useChange(() => request<Decision>('post', path`/approvals/${approval.id}/approve`), {
    showsError: true,
    onDone({ status, reason }) {
      onClose();
      notifications.show(
        status === 'denied'
          ? { title: 'It did not run', message: reason, color: 'red', autoClose: false }
          : { message: 'Approved.', color: 'green' },
      );
    },
  });
  return (
    <FormDialog
      title="Run this command?"
      action="Approve"
      size="lg"
      change={approve}
      onSubmit={approve.mutate}
      onClose={onClose}
    >
      <Stack gap="xs">
        <Screen>{approval.command}</Screen>
        {approval.preview && <Screen>{approval.preview}</Screen>}
        <Text size="sm">It runs once, as soon as you approve.</Text>
      </Stack>
    </FormDialog>
  );
}
