import { Alert, FileInput } from '@mantine/core';
import { UploadIcon } from 'lucide-react';
import type { Agent, WorkspaceEntry } from '@world/admin-api';
import { useState } from 'react';
import { request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { useResource } from '../../api/use-resource';
import { DialogButton } from '../../components/dialog-button';
import { type DialogProps, FormDialog } from '../../components/form-dialog';
import { fileUrl, useFolder } from './workspace';

export function UploadButton({ agent }: { agent: Agent }) {
  return (
    <DialogButton label="Upload" icon={UploadIcon}>
      {(close) => <UploadDialog agent={agent} onClose={close} />}
    </DialogButton>
  );
}

function UploadDialog({ agent, onClose }: DialogProps & { agent: Agent }) {
  const [file, setFile] = useState<File | null>(null);
  const folder = useFolder();
  const listing = useResource<{ data: WorkspaceEntry[] }>(`${fileUrl(agent, folder)}/`, { every: false });
  const replaces = listing.data?.data.some(({ name }) => name === file?.name);
  const upload = useChange(
    (chosen: File) =>
      request('put', fileUrl(agent, [...folder, chosen.name]), chosen, {
        timeout: 0,
        headers: { 'content-type': 'application/octet-stream' },
      }),
    { done: 'The file is in its workspace.', showsError: true, onDone: onClose },
  );
  return (
    <FormDialog
      title="Give a file"
      action={replaces ? 'Replace' : 'Upload'}
      danger={replaces}
      disabled={!file || listing.isFetching}
      change={upload}
      onSubmit={() => file && upload.mutate(file)}
      onClose={onClose}
    >
      <FileInput
        label="File"
        description={`It goes into ${folder.length > 0 ? `the folder ${folder.join('/')}` : 'the agent’s workspace'}. Send a message to tell the agent of it.`}
        placeholder="Choose a file"
        value={file}
        onChange={setFile}
        data-autofocus
      />
      {replaces && <Alert color="yellow">A file of that name is already there, and will be replaced.</Alert>}
    </FormDialog>
  );
}
