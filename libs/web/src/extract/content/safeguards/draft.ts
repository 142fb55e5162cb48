import type { Block, Span } from '../boxes';
import type { Survey } from '../survey';

/** A page, with what is kept of it so far. */
export interface Draft {
  page: Survey;
  /** The blocks that are not furniture. */
  plain: Block[];
  isPlain: boolean[];
  isKept: (index: number) => boolean;
  /** The length of what is kept. */
  keptIn: (span: Span) => number;
}
