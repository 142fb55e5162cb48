import { callVendor, httpError, parseJson, requireShape, type Vendor, VendorError } from '@world/http';
import { z } from 'zod';
import { glifFailure, type GlifOptions, glifVendor, noPicture, PictureUrl } from './glif';
import { type Idea, type Meme, type MemeMaker, promptFor } from './meme-maker';

const Run = z.object({ output: z.unknown().optional(), error: z.unknown().optional() });
const Captioned = z.object({ image: PictureUrl, tweet: z.string().nullish() });

/** Glif's Simple API: one workflow, whose first input gets the prompt. */
export class GlifWorkflow implements MemeMaker {
  private readonly vendor: Vendor;
  private readonly url: string;

  constructor(
    private readonly options: GlifOptions,
    private readonly id: string,
  ) {
    this.vendor = glifVendor(options);
    this.url = options.baseUrl ?? 'https://simple-api.glif.app';
  }

  async make(idea: Idea, { signal }: { signal: AbortSignal }): Promise<Meme> {
    const { vendor, url } = this;
    const headers = { authorization: `Bearer ${this.options.apiKey}` };
    const body = { id: this.id, inputs: [promptFor(idea)] };
    const reply = await callVendor(vendor, { method: 'POST', url, headers, body, signal });
    if (reply.status >= 300) throw httpError(vendor, reply);

    const { output, error } = requireShape(vendor, Run, parseJson(reply.body));
    if (error) throw withAdvice(glifFailure(vendor, error));
    const meme = memeIn(output);
    if (!meme) throw withAdvice(noPicture(vendor, typeof output === 'string' ? output : undefined));
    return meme;
  }

  async probe(signal: AbortSignal): Promise<string> {
    await callVendor(this.vendor, { method: 'GET', url: this.url, signal });
    return "Glif's Simple API answers. Only a paid run can test the key and GLIF_WORKFLOW_ID.";
  }
}

/** A workflow gives a picture's URL, or JSON with `image` and `tweet`. */
function memeIn(output: unknown): Meme | undefined {
  const url = PictureUrl.safeParse(output).data;
  if (url) return { url };
  const captioned = Captioned.safeParse(typeof output === 'string' ? parseJson(output) : output).data;
  return captioned && { url: captioned.image, caption: harmless(captioned.tweet ?? '') || undefined };
}

/** The caption goes into a hint, outside the markers, so it may hold no marker and no line break but `\n`. */
function harmless(caption: string): string {
  return caption
    .replace(/\r\n/g, '\n')
    .replace(/(?!\n)[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')
    .replace(/<(?=\/?outside)/gi, '‹')
    .trim();
}

function withAdvice(error: VendorError): VendorError {
  if (error.fault !== 'request' && error.fault !== 'empty') return error;
  return new VendorError(
    error.fault,
    `${error.message} If the workflow keeps failing, check GLIF_WORKFLOW_ID.`,
  );
}
