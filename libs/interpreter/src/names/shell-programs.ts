import { wordSet } from '../characters';

/** Programs that models type bare, as if this were a Unix shell. */
export const SHELL_PROGRAMS = wordSet(`
  apt apt-get awk bash cat cd chmod chown clear cp curl cut date df diff docker du echo export file find gcc git
  grep gzip head hostname jq kill less ln ls make mkdir mv nano node npm npx ping pip pip3 printf ps pwd python
  python3 rm rmdir sed seq sh sleep sort ssh stat sudo tail tar tee top touch tree uname uniq unzip uptime vi
  vim wc wget which whoami xargs zip
`);
