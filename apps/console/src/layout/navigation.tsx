import { Badge, NavLink } from '@mantine/core';
import {
  BotIcon,
  ChartColumnIcon,
  ClipboardCheckIcon,
  HistoryIcon,
  HouseIcon,
  KeyRoundIcon,
  PlayIcon,
  SettingsIcon,
  SquareTerminalIcon,
} from 'lucide-react';
import { hasRole, type Role } from '@world/admin-api';
import { Link, useLocation } from 'react-router';
import { useWaitingCount } from '../api/use-resource';
import { useIdentity } from '../session/identity';

const LINKS: { to: string; label: string; Icon: typeof HouseIcon; role?: Role }[] = [
  { to: '', label: 'Home', Icon: HouseIcon },
  { to: 'approvals', label: 'Approvals', Icon: ClipboardCheckIcon },
  { to: 'agents', label: 'Agents', Icon: BotIcon },
  { to: 'runs', label: 'Runs', Icon: PlayIcon },
  { to: 'keys', label: 'Keys', Icon: KeyRoundIcon },
  { to: 'audit', label: 'Audit', Icon: HistoryIcon },
  { to: 'usage', label: 'Usage', Icon: ChartColumnIcon },
  { to: 'terminal', label: 'Terminal', Icon: SquareTerminalIcon, role: 'admin' },
  { to: 'settings', label: 'Settings', Icon: SettingsIcon },
];

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const identity = useIdentity();
  const waiting = useWaitingCount();
  const section = useLocation().pathname.split('/')[1]?.replace('questions', 'approvals');
  return LINKS.filter(({ role = 'viewer' }) => hasRole(identity.role, role)).map(({ to, label, Icon }) => (
    <NavLink
      key={to}
      component={Link}
      to={`/${to}`}
      label={label}
      aria-current={to === section ? 'page' : undefined}
      onClick={onNavigate}
      leftSection={<Icon size={18} strokeWidth={1.7} />}
      rightSection={to === 'approvals' && waiting > 0 && <Badge color="yellow">{waiting}</Badge>}
      bdrs="md"
      fw={500}
    />
  ));
}
