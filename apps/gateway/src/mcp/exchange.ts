import {
  type CallToolResult,
  createMcpHandler,
  INVALID_PARAMS,
  isJSONRPCNotification,
  isJSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { readFileSync } from 'node:fs';
import type { IncomingHttpHeaders } from 'node:http';
import { RUN_TOOL, toolError } from './run-tool';

const manifest = readFileSync(require.resolve('world-interface/package.json'), 'utf8');
const { name, version } = JSON.parse(manifest) as { name: string; version: string };

const STATELESS_VERSION = '2026-07-28';
const PROTOCOL_HEADERS = ['mcp-protocol-version', 'mcp-method', 'mcp-name'];

interface Exchange {
  /** The request's JSON-RPC. */
  body: unknown;
  headers: IncomingHttpHeaders;
  run: (command: string) => Promise<CallToolResult>;
}

/** Answers one POST with a server of its own, so that any gateway can answer the next. */
export async function exchange({ body, headers, run }: Exchange): Promise<Response> {
  const server = createServer(run);
  const request = requestWith(headers);
  try {
    if (namesItsRevision(body) || headers['mcp-protocol-version'] === STATELESS_VERSION) {
      return await createMcpHandler(() => server, { legacy: 'reject' }).fetch(request, { parsedBody: body });
    }
    // The SDK's handler could serve the older revisions too, but would answer them with a stream.
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    return await transport.handleRequest(request, { parsedBody: body });
  } finally {
    await server.close();
  }
}

function createServer(run: Exchange['run']): Server {
  const server = new Server({ name, version }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools: [RUN_TOOL] }));
  server.setRequestHandler('tools/call', ({ params }) => {
    if (params.name !== RUN_TOOL.name) throw new ProtocolError(INVALID_PARAMS, 'The only tool is "run".');
    const command = params.arguments?.command;
    return typeof command === 'string' ? run(command) : toolError('It needs a command: {"command": "help"}');
  });
  return server;
}

function requestWith(given: IncomingHttpHeaders): Request {
  // The answer is JSON, so a client need not say, as the SDK demands, that it also takes a stream.
  const headers = new Headers({
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  });
  for (const header of PROTOCOL_HEADERS) if (given[header]) headers.set(header, String(given[header]));
  return new Request('http://localhost/mcp', { method: 'POST', headers });
}

/**
 * Every message of MCP's stateless revisions names its revision in `_meta`. The SDK's `isLegacyRequest` is not used,
 * since it takes any later date in the header for stateless too. Such a request would then be told of missing fields
 * instead of "Unsupported protocol version".
 */
function namesItsRevision(body: unknown): boolean {
  const isCall = isJSONRPCRequest(body) || isJSONRPCNotification(body);
  return isCall && body.params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined;
}
