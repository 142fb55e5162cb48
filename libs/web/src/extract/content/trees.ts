import type { Features } from './features';

/** A leaf's value, or a test of one feature with the trees for below its threshold and for the rest. */
export type Tree = number | [feature: number, threshold: number, below: Tree, rest: Tree];

/** Gradient-boosted trees, which name a feature by its place in `features`. */
export interface Trees {
  features: string[];
  trees: Tree[];
}

/** Gives each block a score from 0 to 1. */
export function predict(model: Trees, features: Features): Float32Array {
  const columns = model.features.map((name) => features.get(name));
  const sums = new Float32Array(features.blocks.length);
  for (const tree of model.trees) {
    for (let index = 0; index < sums.length; index++) {
      let node = tree;
      while (typeof node !== 'number') node = columns[node[0]]![index]! < node[1] ? node[2] : node[3];
      sums[index]! += node;
    }
  }
  return sums.map((sum) => 1 / (1 + Math.exp(-sum)));
}
