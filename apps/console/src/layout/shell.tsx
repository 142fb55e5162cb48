import { Anchor, AppShell, Burger, Container, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Outlet, ScrollRestoration } from 'react-router';
import icon from '../icon.svg';
import { Banners, ConnectionState } from './banners';
import { Navigation } from './navigation';
import { OperatorMenu } from './operator-menu';

export function Shell() {
  const [isMenuOpen, menu] = useDisclosure();
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 216, breakpoint: 'md', collapsed: { mobile: !isMenuOpen } }}
    >
      <AppShell.Header px={{ base: 'xs', xs: 'md' }}>
        <Anchor href="#content" className="skip-link">
          Skip to the content
        </Anchor>
        <Group h="100%" gap={8} wrap="nowrap">
          <Burger
            opened={isMenuOpen}
            onClick={menu.toggle}
            hiddenFrom="md"
            size="sm"
            aria-label="Menu"
            aria-expanded={isMenuOpen}
          />
          <img src={icon} alt="" width={26} height={26} />
          <Text fw={650} fz={{ base: 'sm', xs: 'md' }} flex={1} truncate>
            World Interface
          </Text>
          <ConnectionState />
          <OperatorMenu />
        </Group>
      </AppShell.Header>
      {/* A closed menu is only moved off the screen, where the keyboard would still reach it. */}
      <AppShell.Navbar p="sm" aria-label="Main" visibleFrom={isMenuOpen ? undefined : 'md'}>
        <Navigation onNavigate={menu.close} />
      </AppShell.Navbar>
      <AppShell.Main id="content">
        <Banners />
        <Container size={1280} py="lg" px={{ base: 'sm', sm: 'xl' }}>
          <Outlet />
        </Container>
      </AppShell.Main>
      <ScrollRestoration />
    </AppShell>
  );
}
