/**
 * Every table. Columns use what SQLite and PostgreSQL share: times are milliseconds in a `bigint`, booleans are
 * 0 or 1, and text that may hold any character is JSON, because PostgreSQL refuses NUL.
 */
export interface Schema {
  installation: { name: string; value: string };
  variables: { agent_id: string; name: string; value: string };
}
