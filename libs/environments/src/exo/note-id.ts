import { CommandError } from '@world/sdk';

/** `7`, or as people and models write it: `#7`, `[7]`, `7:`. */
const ID = /^[#[<(]?(\d{1,15})[\]>)]?[:.,]?$/;

export const idOf = (typed: string): number => Number(ID.exec(typed)?.[1]);

export function validateId(typed: string): string | undefined {
  return ID.test(typed) ? undefined : "A note's id is its number, such as 7. `exo notes` lists them.";
}

export function noSuchNote(id: number): CommandError {
  return new CommandError(`Note ${id} does not exist.`, { hints: ['exo notes'] });
}
