import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { readFileSync } from 'node:fs';
import { RUN_TOOL, toolError } from './run-tool';

const manifest = readFileSync(require.resolve('world-interface/package.json'), 'utf8');
const { name, version } = JSON.parse(manifest) as { name: string; version: string };
/** Shared, because each server would otherwise build its own. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

interface Exchange {
  /** The request's JSON-RPC. */
  body: unknown;
  protocolVersion?: string;
  run: (command: string) => Promise<CallToolResult>;
}

/** Answers one POST with a server of its own, so that any gateway can answer the next. */
export async function exchange({ body, protocolVersion, run }: Exchange): Promise<Response> {
  const server = new Server({ name, version }, { capabilities: { tools: {} }, jsonSchemaValidator });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [RUN_TOOL] }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    if (params.name !== RUN_TOOL.name) throw new McpError(ErrorCode.InvalidParams, 'The only tool is "run".');
    const command = params.arguments?.command;
    return typeof command === 'string' ? run(command) : toolError('It needs a command: {"command": "help"}');
  });

  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  // The answer is always JSON, so a client need not say, as the SDK demands, that it also takes a stream.
  const headers = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    ...(protocolVersion && { 'mcp-protocol-version': protocolVersion }),
  };
  try {
    const request = new Request('http://localhost/mcp', { method: 'POST', headers });
    return await transport.handleRequest(request, { parsedBody: body });
  } finally {
    await server.close();
  }
}
