/** Where a gateway serves the blobs that have been shared. */
export const SHARED_ROUTE = 'shared';
