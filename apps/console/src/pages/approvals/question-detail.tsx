import { Button, Stack, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { QuestionInFull } from '@world/admin-api';
import { path, request } from '../../api/request';
import { useChange } from '../../api/use-change';
import { Prose } from '../../components/agent-text';
import { useHasRole } from '../../session/identity';
import { WaitingDetail } from './waiting-detail';

export function QuestionDetail() {
  const mayAnswer = useHasRole('approver');
  return (
    <WaitingDetail<QuestionInFull> kind="questions" title="The agent asks">
      {({ id, text }) => (
        <>
          <Prose size="md">{text}</Prose>
          {mayAnswer && <AnswerForm id={id} />}
        </>
      )}
    </WaitingDetail>
  );
}

function AnswerForm({ id }: { id: string }) {
  const [text, setText] = useInputState('');
  const answer = useChange(() => request('post', path`/questions/${id}/answer`, { text }), {
    done: 'Answered.',
    showsError: true,
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        answer.mutate();
      }}
    >
      <Stack gap="sm">
        <Textarea
          label="Your answer"
          description="A question can be answered only once."
          required
          rows={4}
          resize="vertical"
          value={text}
          onChange={setText}
          error={answer.error?.message}
          errorProps={{ role: 'alert' }}
        />
        <Button type="submit" loading={answer.isPending} w="fit-content">
          Send the answer
        </Button>
      </Stack>
    </form>
  );
}
