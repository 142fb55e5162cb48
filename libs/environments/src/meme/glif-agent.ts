import { retry, sleep } from '@world/common';
import {
  callVendor,
  httpError,
  parseJson,
  requireShape,
  type Vendor,
  VendorError,
  type VendorReply,
} from '@world/http';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { glifFailure, type GlifOptions, glifVendor, noPicture, PictureUrl } from './glif';
import { type Idea, type Meme, type MemeMaker, promptFor } from './meme-maker';

const REQUEST_TIMEOUT_MS = 60_000;
const POLL_SECONDS = { least: 0.05, usual: 5, most: 60 };
const MOST_MISSED_POLLS = 5;

const RpcReply = z.union([
  z.object({ error: z.object({ message: z.string() }) }),
  z.object({
    result: z.object({
      isError: z.boolean().optional(),
      content: z.array(z.object({ text: z.string().optional() })).default([]),
      structuredContent: z.unknown().optional(),
    }),
  }),
]);
const Job = z.object({
  jobId: z.string().nullish(),
  status: z.string(),
  statusMessage: z.string().nullish(),
  pollIntervalSeconds: z.number().nullish(),
  media: z
    .array(z.object({ url: PictureUrl.optional().catch(undefined), kind: z.string().nullish() }))
    .nullish(),
});
type Job = z.infer<typeof Job> & { text: string };

/** Glif's current API: an agent behind a stateless MCP endpoint, whose runs take minutes. */
export class GlifAgent implements MemeMaker {
  private readonly vendor: Vendor;
  private readonly url: string;

  constructor(private readonly options: GlifOptions) {
    this.vendor = glifVendor(options);
    this.url = `${(options.baseUrl ?? 'https://glif.app').replace(/\/api(\/mcp)?$/, '')}/api/mcp`;
  }

  async make(idea: Idea, { signal }: { signal: AbortSignal }): Promise<Meme> {
    const order = { prompt: promptFor(idea), output_preference: 'image' };
    const job = await this.finish(await this.job('compose_project', order, signal), signal);
    const said = job.statusMessage || job.text;
    if (job.status !== 'completed') throw glifFailure(this.vendor, `Its run failed. ${said}`);
    const url = job.media?.find(({ url, kind }) => url && /image|gif/i.test(kind ?? 'image'))?.url;
    if (!url) throw noPicture(this.vendor, job.text || said);
    return { url };
  }

  async probe(signal: AbortSignal): Promise<string> {
    await this.call('whoami', {}, signal);
    return 'Glif takes the key.';
  }

  /** The run is paid for, so a poll that fails in passing is not the end of it. */
  private async finish(started: Job, signal: AbortSignal): Promise<Job> {
    let job = started;
    while (!/^(completed|failed|cancell?ed|error)$/.test(job.status)) {
      const id = requireShape(this.vendor, z.string(), started.jobId);
      const asked = job.pollIntervalSeconds ?? started.pollIntervalSeconds ?? POLL_SECONDS.usual;
      const pauseMs = Math.min(Math.max(asked, POLL_SECONDS.least), POLL_SECONDS.most) * 1000;
      const pauseAfter = (error: unknown, missed: number) => {
        const mayPass = error instanceof VendorError && (error.transient || error.uncertain);
        return mayPass && missed < MOST_MISSED_POLLS ? Math.max(pauseMs, error.retryAfterMs ?? 0) : undefined;
      };
      await sleep(pauseMs, signal);
      job = await retry(() => this.job('get_job_status', { job_id: id }, signal), pauseAfter, { signal });
    }
    return job;
  }

  private async job(tool: string, args: object, signal: AbortSignal): Promise<Job> {
    const { structuredContent, text } = await this.call(tool, args, signal);
    return { ...requireShape(this.vendor, Job, structuredContent), text };
  }

  private async call(name: string, args: object, signal: AbortSignal) {
    const { vendor, url } = this;
    const headers = {
      authorization: `Bearer ${this.options.apiKey}`,
      accept: 'application/json, text/event-stream',
    };
    const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } };
    const reply = await callVendor(vendor, {
      method: 'POST',
      url,
      headers,
      body,
      timeoutMs: REQUEST_TIMEOUT_MS,
      signal,
    });
    if (reply.status >= 300) throw httpError(vendor, reply);

    const answer = requireShape(vendor, RpcReply, answerIn(reply));
    if ('error' in answer) throw glifFailure(vendor, answer.error.message);
    const { isError, content, structuredContent } = answer.result;
    const text = content.flatMap((part) => part.text ?? []).join(' ');
    if (isError) throw glifFailure(vendor, text || (structuredContent ?? ''));
    return { structuredContent, text };
  }
}

/** The answer is plain JSON, or one of the events of a stream, among notifications. */
function answerIn({ headers, body }: VendorReply): unknown {
  if (!String(headers['content-type']).includes('event-stream')) return parseJson(body);
  const events: unknown[] = [];
  createParser({ onEvent: ({ data }) => events.push(parseJson(data)) }).feed(`${body}\n\n`);
  return events.find((event) => RpcReply.safeParse(event).success);
}
