/** Within the 255 bytes of a name, in any script. */
const NAME_END = /.{0,60}$/su;

/** A name from outside as one that is not hidden and means nothing to a shell. It is empty if nothing is left. */
export function plainFileName(given: string): string {
  const plain = given
    .slice(-1000)
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}.+_-]+/gu, '_');
  return NAME_END.exec(plain)![0].replace(/^[.+_-]+|\.+$/g, '');
}
