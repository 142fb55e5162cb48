import { Outlet } from 'react-router';
import { LinkTabs } from '../../components/link-tabs';
import { Page } from '../../components/page';

export function SettingsPage() {
  return (
    <Page title="Settings">
      <LinkTabs label="Settings" tabs={{ Operators: 'operators', Webhooks: 'webhooks', Health: 'health' }} />
      <Outlet />
    </Page>
  );
}
