import { z } from 'zod';

// Looser than the MCP SDK's own schemas, with which one odd tool or unknown kind of content fails a whole answer.

const text = z.string().optional().catch(undefined);

const tool = z.object({
  name: z.string(),
  title: text,
  description: text,
  inputSchema: z.unknown().optional(),
  annotations: z.object({ readOnlyHint: z.boolean().optional() }).optional().catch(undefined),
});

const resource = z.object({ uri: text, name: text, description: text, mimeType: text, text, blob: text });

const content = resource.extend({ type: z.string(), data: text, resource: resource.optional() });

export const toolList = z.object({ tools: z.array(tool.nullable().catch(null)), nextCursor: text });

export const toolResult = z.object({
  content: z.array(content).nullish(),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().nullish(),
});

export const resourceList = z.object({ resources: z.array(resource), nextCursor: text });

export const templateList = z.object({
  resourceTemplates: z.array(resource.extend({ uriTemplate: text })),
  nextCursor: text,
});

export const resourceContents = z.object({ contents: z.array(resource) });

export type Tool = z.infer<typeof tool>;
export type ToolResult = z.infer<typeof toolResult>;
export type Resource = z.infer<typeof resource>;
export type Content = z.infer<typeof content>;

export interface Request {
  method: string;
  params?: Record<string, unknown>;
}

/** Sends one request to a server, and checks the shape of its answer. */
export type Ask = <Answer>(
  request: Request,
  shape: z.ZodType<Answer>,
  signal: AbortSignal,
) => Promise<Answer>;

const MAX_PAGES = 200;

/** Follows `nextCursor` to the end, or until a server begins to repeat itself. */
export async function allPages<Page extends { nextCursor?: string }>(
  ask: Ask,
  method: string,
  shape: z.ZodType<Page>,
  signal: AbortSignal,
): Promise<Page[]> {
  const pages = new Map<string | undefined, Page>();
  let cursor: string | undefined;
  do {
    const page: Page = await ask({ method, params: { cursor } }, shape, signal);
    pages.set(cursor, page);
    cursor = page.nextCursor;
  } while (cursor && !pages.has(cursor) && pages.size < MAX_PAGES);
  return [...pages.values()];
}

/** Whether `allPages` stopped at its limit. */
export function isCutShort(pages: readonly { nextCursor?: string }[]): boolean {
  return pages.length === MAX_PAGES && Boolean(pages.at(-1)!.nextCursor);
}
