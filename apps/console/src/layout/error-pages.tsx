import { Button } from '@mantine/core';
import { BugIcon, MapPinOffIcon } from 'lucide-react';
import { Link, useRouteError } from 'react-router';
import { Empty } from '../components/empty';
import { Page } from '../components/page';

export function NotFoundPage() {
  return (
    <Page title="Page not found">
      <Empty icon={MapPinOffIcon} title="The console has no page at this address">
        <Button component={Link} to="/" variant="default">
          Go home
        </Button>
      </Empty>
    </Page>
  );
}

/** After an upgrade, an open tab may ask for code that is gone. Reloading mends that too. */
export function CrashPage() {
  const error = useRouteError();
  return (
    <Page title="Something went wrong">
      <Empty icon={BugIcon} title="This page could not be shown" text={String(error)}>
        <Button variant="default" onClick={() => location.reload()}>
          Reload
        </Button>
      </Empty>
    </Page>
  );
}
