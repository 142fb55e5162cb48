import type { Extraction, Unreadable } from '../extraction';
import { isCompoundFile, startsLikeOffice } from '../kinds';
import { Archive } from './archive';
import { damaged, OfficeError } from './office-error';

type Reader = (archive: Archive, path: string) => Promise<string>;

/** By the folder of the main part. Each loads its libraries when it is first used. */
const READERS = new Map<string | undefined, () => Promise<Reader>>([
  ['word', async () => (await import('./docx.js')).readDocx],
  ['xl', async () => (await import('./xlsx.js')).readXlsx],
  ['ppt', async () => (await import('./pptx.js')).readPptx],
]);
const USUAL_MAIN_PARTS = ['word/document.xml', 'xl/workbook.xml', 'ppt/presentation.xml'];

/** The stream that marks each older format. A file may embed another, whose streams are listed later. */
const OLDER_FORMATS = [
  { stream: 'WordDocument', extension: 'doc' },
  { stream: 'Workbook', extension: 'xls' },
  { stream: 'Book', extension: 'xls' },
  { stream: 'PowerPoint Document', extension: 'ppt' },
];

/** Reads a ZIP archive or a compound file. Nothing if it is no Office file. */
export async function extractOffice(bytes: Buffer): Promise<Extraction | Unreadable | undefined> {
  if (isCompoundFile(bytes)) return describeCompoundFile(bytes);
  try {
    const text = await readArchive(bytes);
    if (text === undefined) return undefined;
    return text ? { text, isMarkdown: true } : { problem: 'The Office file has no text.' };
  } catch (error) {
    if (error instanceof OfficeError) return { problem: error.message };
    throw error;
  }
}

async function readArchive(bytes: Buffer): Promise<string | undefined> {
  const archive = await Archive.open(bytes);
  if (!archive) {
    if (startsLikeOffice(bytes)) throw damaged('its archive is cut off or broken');
    return undefined;
  }
  const path =
    (await archive.relationsOf('')).targetsOf('officeDocument')[0] ??
    USUAL_MAIN_PARTS.find((path) => archive.has(path));
  const load = READERS.get(path?.split('/')[0]?.toLowerCase());
  if (!load || !path?.endsWith('.xml')) return undefined;
  archive.requireModestSize();
  const read = await load();
  return read(archive, path);
}

function describeCompoundFile(bytes: Buffer): Unreadable | undefined {
  const placeOf = (stream: string) => bytes.indexOf(`${stream}\0`, 0, 'utf16le');
  if (placeOf('EncryptedPackage') >= 0) return { problem: 'The Office file is locked: it needs a password.' };
  const [format] = OLDER_FORMATS.map(({ stream, extension }) => ({ extension, at: placeOf(stream) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  const [old, current] = format ? [`.${format.extension}`, `.${format.extension}x`] : [];
  const problem = format
    ? `That is an Office file in the old binary format (${old}), which cannot be read. Save it as ${current}.`
    : 'That is a binary file of the kind that old Office programs wrote, which cannot be read.';
  return { problem, code: 'binary' };
}
