import { Spoiler, Text, type TextProps } from '@mantine/core';
import { revealInvisible } from '../format/invisible';

/** No more of a text can show in a clamped line or two. */
const EXCERPT_CHARACTERS = 400;

/** What an agent or a page wrote, with nothing in it hidden from the reader. */
export function Verbatim({ children }: { children: string }) {
  return revealInvisible(children).map(({ text, isCode }, index) =>
    isCode ? (
      <mark key={index} title="An invisible character">
        {text}
      </mark>
    ) : (
      text
    ),
  );
}

/** A command or its screen. With `whole`, nothing is left to be scrolled to. */
export function Screen({ children, whole }: { children: string; whole?: boolean }) {
  return (
    <pre className={whole ? 'screen' : 'screen scrolls'} tabIndex={whole ? undefined : 0}>
      <Verbatim>{children}</Verbatim>
    </pre>
  );
}

export function Prose({ children, ...props }: TextProps & { children: string }) {
  return (
    <Text size="sm" style={{ whiteSpace: 'pre-wrap' }} {...props}>
      <Verbatim>{children}</Verbatim>
    </Text>
  );
}

export function Excerpt({ children, code, ...props }: TextProps & { children: string; code?: boolean }) {
  return (
    <Text span inherit lineClamp={2} {...(code && { ff: 'monospace', fz: 13 })} {...props}>
      <Verbatim>{children.slice(0, EXCERPT_CHARACTERS)}</Verbatim>
    </Text>
  );
}

export function LongProse({ children }: { children: string }) {
  return (
    <Spoiler maxHeight={124} showLabel="Show all" hideLabel="Show less">
      <Prose>{children}</Prose>
    </Spoiler>
  );
}
