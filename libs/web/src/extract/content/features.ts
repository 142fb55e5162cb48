import type { Block } from './boxes';

/** The value of a feature that does not apply to a block. */
export const ABSENT = -1;

export const share = (part: number, whole: number): number => part / (whole || 1);

/** Named measurements of the blocks of one page. */
export class Features {
  readonly columns = new Map<string, Float32Array>();

  constructor(readonly blocks: Block[]) {}

  add(name: string, measure: (block: Block) => number | boolean): void {
    const column = new Float32Array(this.blocks.length);
    for (const block of this.blocks) column[block.index] = Number(measure(block));
    this.columns.set(name, column);
  }

  get(name: string): Float32Array {
    const column = this.columns.get(name);
    if (!column) throw new Error(`There is no feature named ${name}.`);
    return column;
  }
}
