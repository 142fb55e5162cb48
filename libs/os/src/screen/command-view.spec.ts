import { HIDDEN } from '@world/common';
import { CommandView } from './command-view';

function headingOf(command) {
  const lines = [];
  const view = new CommandView({ frameLine: (line) => lines.push(line), newBlock() {} });
  view.introduce(command, () => '', 0, 1);
  return lines;
}

describe("a command's heading", () => {
  it('names the flags and the words that were dropped', () => {
    const command = { typed: 'exo read_note 1 and 2 --all', ignored: ['all'], stray: 'and 2' };
    expect(headingOf(command)).toEqual(['Ignored: all and 2']);
  });

  it('hides the dropped words of a command that holds a secret', () => {
    expect(headingOf({ typed: '', stray: 'half of a password' })).toEqual([`Ignored: ${HIDDEN}`]);
    expect(headingOf({ typed: '', unread: 'its second line' })).toEqual([
      `Not taken as part of the command: "${HIDDEN}"`,
    ]);
  });
});
