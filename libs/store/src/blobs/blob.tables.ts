export interface BlobRef {
  id: string;
  size: number;
}

export interface BlobTables {
  /** `shared_as` is the file name of a blob that anyone who knows its id may fetch. */
  blobs: { id: string; agent_id: string; shared_as: string | null; size: number; expires_at: number };
  /** `position` counts the bytes before it. */
  blob_chunks: { blob_id: string; position: number; bytes: Buffer };
}
