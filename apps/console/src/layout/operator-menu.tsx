import { Button, type MantineColorScheme, Menu, Text, useMantineColorScheme } from '@mantine/core';
import { CheckIcon, LogOutIcon, UserIcon } from 'lucide-react';
import { request } from '../api/request';
import { useChange } from '../api/use-change';
import { useIdentity } from '../session/identity';

const SCHEMES: [MantineColorScheme, string][] = [
  ['auto', 'Match the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

export function OperatorMenu() {
  const { name, role } = useIdentity();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  // Reloading forgets all that was loaded or typed.
  const signOut = useChange(() => request('delete', '/session'), { onDone: () => location.reload() });
  return (
    <Menu position="bottom-end" width={220} withinPortal={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button variant="default" size="xs" px="xs" maw={220} aria-label={`Signed in as ${name}`}>
          <UserIcon size={16} style={{ flexShrink: 0 }} />
          <Text span inherit truncate visibleFrom="xs" ml={6} lh="md">
            {name}
          </Text>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {name} · {role}
        </Menu.Label>
        {SCHEMES.map(([scheme, label]) => (
          <Menu.Item
            key={scheme}
            onClick={() => setColorScheme(scheme)}
            rightSection={scheme === colorScheme && <CheckIcon size={16} role="img" aria-label="Chosen" />}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item leftSection={<LogOutIcon size={16} />} onClick={() => signOut.mutate()}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
