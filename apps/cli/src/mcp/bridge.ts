import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CancelledNotificationSchema,
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { VendorError } from '@world/http';
import { connect } from '../connect';
import { printError } from '../output/print';

/** Passes each request on standard input to the gateway's `/mcp`. Standard output carries only the answers. */
export async function bridge(agent: string | undefined): Promise<void> {
  const gateway = connect('agent');
  // With no gateway or a wrong key, this ends the program and says why.
  await gateway.request('post', '/mcp', { body: { jsonrpc: '2.0', id: 0, method: 'ping' } });

  // `fetch` sends a header as Latin-1, and the gateway reads it as UTF-8.
  const headers = agent ? { 'x-world-agent': Buffer.from(agent).toString('latin1') } : undefined;
  const stdio = new StdioServerTransport();
  const pending = new Map<RequestId, AbortController>();

  async function forward(request: JSONRPCRequest): Promise<void> {
    const { id } = request;
    const cancel = new AbortController();
    pending.set(id, cancel);
    try {
      // The gateway bounds the wait for a command.
      const options = { body: request, headers, signal: cancel.signal, timeoutMs: Infinity };
      await stdio.send(await gateway.request<JSONRPCMessage>('post', '/mcp', options));
    } catch (error) {
      if (!cancel.signal.aborted) await stdio.send(failureOf(request, error as Error));
    } finally {
      pending.delete(id);
    }
  }

  stdio.onmessage = (message) => {
    if (isJSONRPCRequest(message)) return void forward(message);
    // The gateway keeps no session, so it has no use for notifications. Hanging up is what cancels a command.
    const cancelled = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
    if (cancelled !== undefined) pending.get(cancelled)?.abort();
  };
  stdio.onerror = () => printError('Skipped a line that is not a JSON-RPC message.');
  process.stdout.on('error', () => process.exit(0));
  await stdio.start();
}

function failureOf({ id, method }: JSONRPCRequest, error: Error): JSONRPCMessage {
  const { message } = error;
  if (method !== 'tools/call') {
    return { jsonrpc: '2.0', id, error: { code: ErrorCode.InternalError, message } };
  }
  const wasRefused = error instanceof VendorError && error.status !== undefined && !error.uncertain;
  const text = wasRefused ? message : `${message}\nIf the command arrived, it may have run: see "jobs list".`;
  return { jsonrpc: '2.0', id, result: { content: [{ type: 'text', text }], isError: true } };
}
