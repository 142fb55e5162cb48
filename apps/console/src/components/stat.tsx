import { Paper, Text } from '@mantine/core';
import { Link } from 'react-router';

interface Props {
  label: string;
  value: string;
  detail: string;
  to?: string;
  /** Draws the eye to a figure that needs attention. */
  color?: string | false;
}

export function Stat({ label, value, detail, to, color }: Props) {
  const content = (
    <>
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Text
        fz={28}
        fw={650}
        lh={1.4}
        className="numeric"
        c={color ? `var(--mantine-color-${color}-light-color)` : undefined}
      >
        {value}
      </Text>
      <Text size="xs" c="dimmed">
        {detail}
      </Text>
    </>
  );
  if (!to) return <Paper p="md">{content}</Paper>;
  return (
    <Paper component={Link} to={to} p="md" c="inherit" className="tile">
      {content}
    </Paper>
  );
}
