import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { queryClient, RESOURCES_KEY } from './query-client';
import type { ApiError } from './request';

export type Change<Input, Result = unknown> = UseMutationResult<Result, ApiError, Input>;

interface Options<Input, Result> {
  /** What to tell the operator when it has worked. */
  done?: string;
  onDone?: (result: Result, input: Input) => unknown;
  /** The caller shows the error beside its form, so no notification is needed. */
  showsError?: boolean;
}

/** A request that changes something. Everything on the page is loaded again afterwards. */
export function useChange<Input = void, Result = unknown>(
  send: (input: Input) => Promise<Result>,
  { done, onDone, showsError }: Options<Input, Result> = {},
): Change<Input, Result> {
  return useMutation({
    mutationFn: send,
    onSuccess(result, input) {
      if (done) notifications.show({ message: done, color: 'green' });
      onDone?.(result, input);
    },
    onError({ message, status }) {
      // What is gone takes its form with it, as when a colleague has decided first.
      if (!showsError || status === 404) notifications.show({ message, color: 'red', autoClose: false });
    },
    onSettled: () => void queryClient.invalidateQueries({ queryKey: RESOURCES_KEY }),
  });
}
