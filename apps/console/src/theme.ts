import { createTheme, type CSSVariablesResolver } from '@mantine/core';

/** In a portal, a list would be outside its dialog for a screen reader. It scrolls by itself, as a list box may. */
const DROPDOWN = {
  defaultProps: { comboboxProps: { withinPortal: false }, withScrollArea: false },
  styles: { options: { maxHeight: 220, overflowY: 'auto' } },
};

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  primaryColor: 'indigo',
  primaryShade: 8,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  headings: {
    fontWeight: '620',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1rem' }, h3: { fontSize: '0.875rem' } },
  },
  colors: {
    dark: [
      '#e3e5ea',
      '#c3c7d0',
      '#a4a9b5',
      '#7c828f',
      '#343945',
      '#2a2e38',
      '#20232b',
      '#181a21',
      '#111318',
      '#0b0c10',
    ],
  },
  components: {
    Anchor: { defaultProps: { inherit: true } },
    Autocomplete: DROPDOWN,
    Select: DROPDOWN,
    TagsInput: DROPDOWN,
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Paper: { defaultProps: { withBorder: true } },
    Table: { defaultProps: { verticalSpacing: 'xs', horizontalSpacing: 'md' } },
    Modal: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' } } },
    Drawer: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' } } },
    // As header elements, they would be taken for the page's banner.
    ModalHeader: { defaultProps: { component: 'div' } },
    DrawerHeader: { defaultProps: { component: 'div' } },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } },
  },
});

/** Mantine's own greys and warm colours are too pale for text at WCAG AA. */
export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--page-background': '#f7f8fa',
    '--code-background': '#f4f5f8',
    '--faint-border': 'var(--mantine-color-gray-2)',
    '--mantine-color-text': '#1a1d24',
    '--mantine-color-dimmed': '#5b6270',
    '--mantine-color-placeholder': '#6b7280',
    '--mantine-color-error': '#b42318',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-light-color': '#a61e1e',
    '--mantine-color-green-light-color': '#17602b',
    '--mantine-color-yellow-light-color': '#7a4a00',
    '--mantine-color-orange-light-color': '#933408',
    '--mantine-color-blue-light-color': '#14548f',
  },
  dark: {
    '--page-background': 'var(--mantine-color-dark-8)',
    '--code-background': 'var(--mantine-color-dark-8)',
    '--mantine-color-placeholder': '#959ba8',
    '--faint-border': 'var(--mantine-color-dark-5)',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-gray-light': 'var(--mantine-color-dark-4)',
    '--mantine-color-red-light-color': 'var(--mantine-color-red-2)',
    '--mantine-color-yellow-light-color': 'var(--mantine-color-yellow-3)',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-anchor': 'var(--mantine-color-indigo-3)',
  },
});
