/** How many polls a row may take to appear after one with a higher id. */
const OVERLAP = 5;

/**
 * Finds the rows that are new since the last poll. PostgreSQL hands out ids before rows commit, so a row can turn up
 * behind a later one: each poll starts from where an earlier poll ended, and drops what it has already given.
 */
export class AuditTail<Row extends { id: number }> {
  private readonly seen: Set<number>;
  /** Where the last few polls ended, oldest first. */
  private readonly marks: number[];

  constructor(
    shown: readonly Row[],
    /** One page of the rows above an id, oldest first. */
    private readonly rowsAfter: (id: number) => Promise<Row[]>,
  ) {
    this.seen = new Set(shown.map(({ id }) => id));
    this.marks = [shown[0]?.id ?? 0];
  }

  async *poll(): AsyncGenerator<Row> {
    let after = this.marks[0]!;
    for (let page; (page = await this.rowsAfter(after)).length > 0; after = page.at(-1)!.id) {
      for (const row of page.filter(({ id }) => !this.seen.has(id))) {
        this.seen.add(row.id);
        yield row;
      }
    }
    if (this.marks.push(after) > OVERLAP) this.marks.shift();
    for (const id of this.seen) if (id <= this.marks[0]!) this.seen.delete(id);
  }
}
