import { Button, Center, Code, Paper, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle, useInputState } from '@mantine/hooks';
import type { Change } from '../api/use-change';
import icon from '../icon.svg';

export function SignInPage({ signIn: { mutate, isPending, error } }: { signIn: Change<string> }) {
  useDocumentTitle('Sign in · World Interface');
  const [token, setToken] = useInputState('');
  return (
    <Center component="main" mih="100dvh" p="md">
      <Paper p="xl" w="100%" maw={420} shadow="sm">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            mutate(token);
          }}
        >
          <Stack>
            <img src={icon} alt="" width={40} height={40} />
            <Title>Sign in to World Interface</Title>
            <PasswordInput
              label="Operator token or admin key"
              autoComplete="current-password"
              autoFocus
              required
              withAsterisk={false}
              value={token}
              onChange={setToken}
              error={error?.message}
              errorProps={{ role: 'alert' }}
            />
            <Button type="submit" loading={isPending}>
              Sign in
            </Button>
            <Text size="sm" c="dimmed">
              An admin can give you a token. On the gateway’s machine, <Code>world console</Code> prints a
              link that signs you in.
            </Text>
          </Stack>
        </form>
      </Paper>
    </Center>
  );
}
