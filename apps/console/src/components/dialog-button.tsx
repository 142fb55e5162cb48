import { Button, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { LucideIcon } from 'lucide-react';
import type { Role } from '@world/admin-api';
import { type ReactNode, useEffect, useRef } from 'react';
import { useHasRole } from '../session/identity';

interface Props extends Omit<ButtonProps, 'children'> {
  label: string;
  icon?: LucideIcon;
  /** The least role to which it is offered. */
  role?: Role;
  children: (close: () => void) => ReactNode;
}

/** A button with its dialog, which starts afresh each time that it opens. */
export function DialogButton({ label, icon: Symbol, role = 'admin', children, ...button }: Props) {
  const [isOpen, { open, close }] = useDisclosure();
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const opener = ref.current;
    return isOpen ? () => opener?.focus() : undefined;
  }, [isOpen]);
  if (!useHasRole(role)) return null;
  return (
    <>
      <Button
        ref={ref}
        variant="default"
        leftSection={Symbol && <Symbol size={16} />}
        onClick={open}
        {...button}
      >
        {label}
      </Button>
      {isOpen && children(close)}
    </>
  );
}
