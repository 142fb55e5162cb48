import type { Block, Span } from '../boxes';
import type { PageAnalysis } from '../page-analysis';

/** A page, with what is kept of it so far. */
export interface Draft {
  page: PageAnalysis;
  /** The blocks that are not boilerplate. */
  plain: Block[];
  isPlain: boolean[];
  isKept: (index: number) => boolean;
  /** The length of what is kept. */
  keptIn: (span: Span) => number;
}
