import { Container } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { Identity } from '@world/admin-api';
import { Outlet } from 'react-router';
import { SESSION_KEY } from '../api/query-client';
import { ApiError, request } from '../api/request';
import { QueryView } from '../components/query-view';
import { IdentityContext } from './identity';
import { takeSignInCode } from './sign-in-code';
import { SignInPage } from './sign-in-page';

const RETRY_MS = 3000;

async function findSession(): Promise<Identity | null> {
  try {
    const identity = await request<Identity>('get', '/session');
    takeSignInCode();
    return identity;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

/** Asks for a token at whatever address was opened, so that a link still leads to its page afterwards. */
export function SessionGate() {
  const session = useQuery({
    queryKey: SESSION_KEY,
    queryFn: findSession,
    refetchInterval: ({ state }) => state.status === 'error' && RETRY_MS,
  });
  if (session.data === null) return <SignInPage />;
  if (!session.data) {
    return (
      <Container component="main" size="xs" py="xl">
        <QueryView query={session}>{() => null}</QueryView>
      </Container>
    );
  }
  return (
    <IdentityContext value={session.data}>
      <Outlet />
    </IdentityContext>
  );
}
