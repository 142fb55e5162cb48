/** Bytes that travel with a job: in it if they are few, and otherwise by the id of a blob in SQL. */
export type ContentRef = { size: number; base64: string } | { size: number; id: string };
