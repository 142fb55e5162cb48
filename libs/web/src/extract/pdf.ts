import type { Extraction, Unreadable } from './extraction';

const OPTIONS = { verbosity: 0, isEvalSupported: false };

export async function extractPdf(bytes: Uint8Array): Promise<Extraction | Unreadable> {
  // Later releases of unpdf need Node 22.
  const { extractText, getDocumentProxy, getResolvedPDFJS } = await import('unpdf');
  // Loaded here, so that a failure to load is not taken for a damaged file.
  await getResolvedPDFJS();
  try {
    const pdf = (await getDocumentProxy(new Uint8Array(bytes), OPTIONS)) as { destroy(): Promise<void> };
    const { text: pages } = await extractText(pdf).finally(() => pdf.destroy());
    const text = pages.join('\n\n').trim();
    return text ? { text } : { problem: 'The PDF has no text. It may be a scan.' };
  } catch (error) {
    const isLocked = (error as Error).name === 'PasswordException';
    return { problem: isLocked ? 'The PDF needs a password.' : 'The PDF is damaged and cannot be read.' };
  }
}
