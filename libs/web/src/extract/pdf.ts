import type { Extraction, Unreadable } from './extraction';

export async function extractPdf(bytes: Uint8Array): Promise<Extraction | Unreadable> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    const { text: pages } = await extractText(pdf).finally(() => pdf.loadingTask.destroy());
    const text = pages.join('\n\n').trim();
    return text ? { text } : { problem: 'The PDF has no text. It may be a scan.' };
  } catch (error) {
    const isLocked = (error as Error).name === 'PasswordException';
    return { problem: isLocked ? 'The PDF needs a password.' : 'The PDF is damaged and cannot be read.' };
  }
}
