import { Button, Group, Stack, Textarea } from '@mantine/core';
import type { KnownCommand } from '@world/admin-api';
import { type KeyboardEvent, useRef, useState } from 'react';
import { suggest } from './suggest';

interface Props {
  known: KnownCommand[];
  earlier: string[];
  isRunning: boolean;
  onRun: (command: string, onError: () => void) => void;
  onStop: () => void;
}

export function Prompt({ known, earlier, isRunning, onRun, onStop }: Props) {
  const [text, setText] = useState('');
  const [stepsBack, setStepsBack] = useState(0);
  const input = useRef<HTMLTextAreaElement>(null);

  const type = (typed: string) => {
    setText(typed);
    setStepsBack(0);
  };
  const run = () => {
    if (isRunning || !text.trim()) return;
    type('');
    onRun(text, () => setText((typedSince) => typedSince || text));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing || event.shiftKey) return;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Enter') run();
    // While a new command is being typed, the arrows move the cursor.
    else if (step && (stepsBack > 0 || text === '')) {
      const back = Math.min(Math.max(stepsBack + step, 0), earlier.length);
      setStepsBack(back);
      setText(earlier[earlier.length - back] ?? '');
    } else return;
    event.preventDefault();
  };

  return (
    <Stack p="sm" gap="xs">
      <Group gap="xs" wrap="nowrap" align="flex-end">
        <Textarea
          ref={input}
          aria-label="Command"
          placeholder="help"
          flex={1}
          autosize
          maxRows={8}
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          value={text}
          onChange={({ target }) => type(target.value)}
          onKeyDown={onKeyDown}
        />
        <Button variant={isRunning ? 'default' : 'filled'} onClick={isRunning ? onStop : run}>
          {isRunning ? 'Stop' : 'Run'}
        </Button>
      </Group>
      <Group gap={6} mih={22} role="group" aria-label="Suggestions">
        {suggest(known, text).map((line) => (
          <Button
            key={line}
            size="compact-xs"
            variant="default"
            ff="monospace"
            fw={400}
            onClick={() => {
              type(`${line} `);
              input.current?.focus();
            }}
          >
            {line}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
