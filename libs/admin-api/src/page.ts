/** ISO 8601, in UTC. */
export type Time = string;

/** A list takes `limit`, and `after` with the id of the last row of the page before. */
export interface Page<Row> {
  data: Row[];
  has_more: boolean;
}
