import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PLACES = 3;
const round = (value, places = PLACES) => Number(value.toFixed(places));

const SETTINGS = {
  objective: 'reg:logistic',
  base_score: 0.5,
  tree_method: 'hist',
  grow_policy: 'lossguide',
  max_bin: 32,
  max_depth: 8,
  max_leaves: 40,
  eta: 0.06,
  colsample_bytree: 0.25,
  min_child_weight: 5,
  lambda: 20,
  num_round: 300,
};

/** Fits trees to `{ features, examples }` of many pages, with XGBoost's own program. */
export function fit(pages) {
  const names = [...pages[0].features.columns.keys()];
  const folder = mkdtempSync(join(tmpdir(), 'train-'));
  try {
    for (const { features, examples } of pages) {
      const columns = names.map((name) => features.get(name));
      const valuesOf = (index) => columns.map((column) => Math.round(column[index] * 10 ** PLACES));
      const rows = examples.map(
        ({ index, label, weight }) => `${round(label)},${round(weight)},${valuesOf(index)}\n`,
      );
      writeFileSync(join(folder, 'rows'), rows.join(''), { flag: 'a' });
    }
    const all = {
      ...SETTINGS,
      data: '"rows?format=csv&label_column=0&weight_column=1"',
      model_out: 'model.json',
    };
    writeFileSync(
      join(folder, 'conf'),
      Object.entries(all)
        .map(([name, value]) => `${name} = ${value}\n`)
        .join(''),
    );
    execFileSync('xgboost', ['conf'], { cwd: folder, stdio: 'pipe' });
    const { learner } = JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8'));
    return { features: names, trees: learner.gradient_booster.model.trees.map((tree) => nested(tree)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function nested(tree, node = 0) {
  const value = tree.split_conditions[node];
  if (tree.left_children[node] < 0) return round(value);
  // Halfway to the next step down, as the values were rounded for training and are not in use.
  const threshold = round((value - 0.5) / 10 ** PLACES, PLACES + 1);
  const sides = [tree.left_children[node], tree.right_children[node]].map((child) => nested(tree, child));
  return [tree.split_indices[node], threshold, ...sides];
}
