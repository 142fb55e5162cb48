/** Text in quotes that give it back as it is. Only the backslashes directly before a quote mark are doubled. */
export function quoteLiteral(text: string): string {
  if (/"|\\$/.test(text) && !text.includes("'")) return `'${text}'`;
  const escaped = text.replace(/\\+"?|"/g, (run, at: number) => {
    if (run.endsWith('"')) return `${run.slice(0, -1).repeat(2)}\\"`;
    return at + run.length === text.length ? run.repeat(2) : run;
  });
  return `"${escaped}"`;
}
