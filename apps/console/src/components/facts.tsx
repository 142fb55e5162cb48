import { Box, SimpleGrid, type SimpleGridProps, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Named values. One that is null, false or empty is left out. */
export function Facts({
  facts,
  cols = 1,
}: {
  facts: Record<string, ReactNode>;
  cols?: SimpleGridProps['cols'];
}) {
  return (
    <SimpleGrid component="dl" cols={cols} spacing="md" m={0}>
      {Object.entries(facts).map(
        ([name, value]) =>
          Boolean(value) && (
            <div key={name}>
              <Text component="dt" size="xs" c="dimmed" mb={2}>
                {name}
              </Text>
              <Box component="dd" m={0}>
                {value}
              </Box>
            </div>
          ),
      )}
    </SimpleGrid>
  );
}
