import { Group } from '@mantine/core';
import { NavLink } from 'react-router';

/** Tabs that are links, so that each has an address. */
export function LinkTabs({ label, tabs }: { label: string; tabs: Record<string, string> }) {
  return (
    <Group component="nav" aria-label={label} gap={0} className="link-tabs">
      {Object.entries(tabs).map(([name, to]) => (
        <NavLink key={to} to={to} end={to === '.'}>
          {name}
        </NavLink>
      ))}
    </Group>
  );
}
