import type { CommandNode, TransformPlugin } from 'just-bash';
import { commandOf, literalOf, nodesIn } from './syntax';

type Redirection = CommandNode['redirections'][number];

/** Bash keeps this one for itself, so no script uses it. */
const SPARE_FD = 255;
const TO_FILE = /^(&?)(>[>|]?)$/;

/**
 * just-bash ends the whole script if the file of `>` cannot be opened, but fails only the command for `255>`, as bash
 * does for both. So `> file` becomes `255> file >&255`.
 */
export function refusedRedirects(script: string): TransformPlugin {
  // Output that reaches a standard stream that way would be shown only at the end.
  const mayBeDevice = ({ target }: Redirection) =>
    (target.type === 'Word' ? literalOf(target) : undefined)?.startsWith('/dev/') ??
    script.includes('/dev/std');
  return {
    name: 'refused-redirects',
    transform({ ast }) {
      for (const node of nodesIn(ast)) {
        if (node.type === 'Statement' || isExec(node)) continue;
        node.redirections = node.redirections.flatMap((one) => (mayBeDevice(one) ? one : throughSpare(one)));
      }
      return { ast };
    },
  };
}

/** Its descriptors outlast it. */
function isExec(command: CommandNode): boolean {
  return command.type === 'SimpleCommand' && literalOf(command.name) === 'exec';
}

function throughSpare(redirection: Redirection): Redirection[] {
  const { fd, fdVariable, target } = redirection;
  const [, both, operator] = TO_FILE.exec(redirection.operator) ?? [];
  if (!operator || fdVariable || (fd ?? 1) > 2) return [redirection];
  const copies = (both ? [1, 2] : [fd ?? 1]).map((copy) => `${copy}>&${SPARE_FD}`);
  const [opening, ...rest] = commandOf(`: ${SPARE_FD}${operator}file ${copies.join(' ')}`).redirections;
  return [{ ...opening!, target }, ...rest];
}
