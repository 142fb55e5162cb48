import { Badge, NavLink } from '@mantine/core';
import {
  IconChartBar,
  IconChecklist,
  IconHistory,
  IconHome,
  IconKey,
  IconPlayerPlay,
  IconRobot,
  IconSettings,
  IconTerminal2,
} from '@tabler/icons-react';
import { hasRole, type Role } from '@world/admin-api';
import { Link, useLocation } from 'react-router';
import { useOverview } from '../api/use-resource';
import { useIdentity } from '../session/identity';

const LINKS: { to: string; label: string; Icon: typeof IconHome; role?: Role }[] = [
  { to: '', label: 'Home', Icon: IconHome },
  { to: 'approvals', label: 'Approvals', Icon: IconChecklist },
  { to: 'agents', label: 'Agents', Icon: IconRobot },
  { to: 'runs', label: 'Runs', Icon: IconPlayerPlay },
  { to: 'keys', label: 'Keys', Icon: IconKey },
  { to: 'audit', label: 'Audit', Icon: IconHistory },
  { to: 'usage', label: 'Usage', Icon: IconChartBar },
  { to: 'terminal', label: 'Terminal', Icon: IconTerminal2, role: 'admin' },
  { to: 'settings', label: 'Settings', Icon: IconSettings },
];

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const identity = useIdentity();
  const { approvals = 0, questions = 0 } = useOverview().data ?? {};
  const waiting = approvals + questions;
  const section = useLocation().pathname.split('/')[1]?.replace('questions', 'approvals');
  return LINKS.filter(({ role = 'viewer' }) => hasRole(identity.role, role)).map(({ to, label, Icon }) => (
    <NavLink
      key={to}
      component={Link}
      to={`/${to}`}
      label={label}
      aria-current={to === section ? 'page' : undefined}
      onClick={onNavigate}
      leftSection={<Icon size={18} stroke={1.7} />}
      rightSection={to === 'approvals' && waiting > 0 && <Badge color="yellow">{waiting}</Badge>}
      bdrs="md"
      fw={500}
    />
  ));
}
