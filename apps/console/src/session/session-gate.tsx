import { Container } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { Identity } from '@world/admin-api';
import { Activity, useEffect, useState } from 'react';
import { Outlet, useLocation } from 'react-router';
import { SESSION_KEY, setSession } from '../api/query-client';
import { ApiError, request } from '../api/request';
import { QueryView } from '../components/query-view';
import { IdentityContext } from './identity';
import { SignInPage } from './sign-in-page';

const RETRY_MS = 3000;

async function findSession(): Promise<Identity | null> {
  try {
    return await request<Identity>('get', '/session');
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

/** The code in a sign-in link, which is taken out of the address so that it is not passed on with it. */
function takeSignInCode(): string | null {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  if (code) history.replaceState(history.state, '', location.pathname + location.search);
  return code;
}

/** Asks for a token at whatever address was opened, so that a link still leads to its page afterwards. */
export function SessionGate() {
  const session = useQuery({
    queryKey: SESSION_KEY,
    queryFn: findSession,
    refetchInterval: ({ state }) => state.status === 'error' && RETRY_MS,
  });
  const signIn = useMutation({
    mutationFn: (token: string) => request<Identity>('post', '/session', { token }),
    onSuccess: setSession,
  });
  const { mutate } = signIn;
  const { hash } = useLocation();
  useEffect(() => {
    const code = takeSignInCode();
    if (code) mutate(code);
  }, [hash, mutate]);

  const [latest, setLatest] = useState(session.data);
  if (session.data && session.data !== latest) setLatest(session.data);

  if (session.data === undefined) {
    return (
      <Container component="main" size="xs" py="xl">
        <QueryView query={session}>{() => null}</QueryView>
      </Container>
    );
  }
  return (
    <>
      {!session.data && <SignInPage signIn={signIn} />}
      {/* When a session ends, its page is only hidden, so that the same operator finds a form as they left it. */}
      {latest && (
        <Activity key={latest.name} mode={session.data ? 'visible' : 'hidden'}>
          <IdentityContext value={latest}>
            <Outlet />
          </IdentityContext>
        </Activity>
      )}
    </>
  );
}
