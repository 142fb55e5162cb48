import type { TransformPlugin } from 'just-bash';
import { commandOf, literalOf, nodesIn } from '../syntax';

const PYTHON = commandOf('python3').name;

/** just-bash ignores a `#!` line, and would read `./chart.py` as bash. */
export const pythonScriptFiles: TransformPlugin = {
  name: 'python-script-files',
  transform({ ast }) {
    for (const node of nodesIn(ast)) {
      if (node.type !== 'SimpleCommand' || !/\/.*\.py$/.test(literalOf(node.name) ?? '')) continue;
      node.args.unshift(node.name!);
      node.name = PYTHON;
    }
    return { ast };
  },
};
