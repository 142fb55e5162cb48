import { Button, Divider, Group, Paper, Table } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Paged } from '../api/use-paged';
import { QueryView } from './query-view';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Takes only the width that it needs. */
  narrow?: boolean;
  /** Holds names, which a long text beside them must not squeeze. */
  name?: boolean;
}

interface TableProps<Row> {
  columns: (Column<Row> | false)[];
  idOf: (row: Row) => string | number;
  /** Shown in place of a table with no rows. */
  empty: ReactNode;
}

export function DataTable<Row>({ rows, columns, idOf, empty }: TableProps<Row> & { rows: Row[] }) {
  if (rows.length === 0) return empty;
  const shown = columns.filter((column) => column !== false);
  return (
    <Table className="data-table">
      <Table.Thead>
        <Table.Tr>
          {shown.map(({ title, narrow, name }) => (
            <Table.Th key={title} w={narrow ? '1%' : name ? '20%' : undefined}>
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={idOf(row)}>
            {shown.map(({ title, cell, narrow }) => (
              <Table.Td key={title} className={narrow ? 'numeric' : undefined}>
                {cell(row)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function PagedTable<Row>({ list, ...table }: Omit<TableProps<Row>, 'idOf'> & { list: Paged<Row> }) {
  const { query, previous, next, idOf } = list;
  return (
    <Paper aria-busy={query.isPlaceholderData}>
      <QueryView query={query}>{({ data }) => <DataTable rows={data} idOf={idOf} {...table} />}</QueryView>
      {(previous ?? next) && (
        <>
          <Divider />
          <Group justify="flex-end" gap="xs" p="xs">
            <Button variant="default" size="xs" disabled={!previous} onClick={previous}>
              Previous
            </Button>
            <Button variant="default" size="xs" disabled={!next} onClick={next}>
              Next
            </Button>
          </Group>
        </>
      )}
    </Paper>
  );
}
