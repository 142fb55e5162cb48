/** Sixty characters fit the 255 bytes of a file name, in any script. */
const NAME_END = /.{0,60}$/su;

/** Turns a name from outside into a file name that is not hidden and means nothing to a shell. It may be empty. */
export function plainFileName(given: string): string {
  const plain = given
    .slice(-1000)
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}.+_-]+/gu, '_');
  return NAME_END.exec(plain)![0].replace(/^[.+_-]+|\.+$/g, '');
}
