import { Code, Grid, Paper, useMatches } from '@mantine/core';
import { ClipboardCheckIcon } from 'lucide-react';
import { Navigate, Outlet, useParams } from 'react-router';
import { Empty } from '../../components/empty';
import { Page } from '../../components/page';
import { useWaiting, WaitingList } from './waiting-list';

/** A narrow screen shows the list or one of its items, and a wide one shows both. */
const useIsWide = () => useMatches({ base: false, md: true }, { getInitialValueInEffect: false });

export function ApprovalsPage() {
  const { id } = useParams();
  const isWide = useIsWide();
  return (
    <Page
      title="Approvals and questions"
      back={id && !isWide ? { to: '/approvals', label: 'All that waits' } : undefined}
    >
      <Grid gap="lg">
        {(isWide || !id) && (
          <Grid.Col span={isWide ? 4 : 12}>
            <Paper
              component="nav"
              aria-label="Waiting"
              mah={isWide ? 'calc(100dvh - 160px)' : undefined}
              style={{ overflow: 'auto' }}
            >
              <WaitingList />
            </Paper>
          </Grid.Col>
        )}
        {/* Nothing that was typed or opened for one item may carry over to the next. */}
        <Grid.Col key={id} span={isWide ? 8 : 12} miw={0}>
          <Outlet />
        </Grid.Col>
      </Grid>
    </Page>
  );
}

export function OldestWaiting() {
  const { rows, query } = useWaiting();
  const isWide = useIsWide();
  if (!query.isSuccess) return null;
  // The cache may still hold one that has just been decided.
  if (rows[0]) return isWide && query.isFetchedAfterMount ? <Navigate to={rows[0].to} replace /> : null;
  return (
    <Empty
      icon={ClipboardCheckIcon}
      title="How things come to wait here"
      text={
        <>
          A command waits when its key lists it under “Needs approval”. An agent asks a question with{' '}
          <Code>inbox ask</Code>.
        </>
      }
    />
  );
}
