/** In bytes, as in every setting and message that says MB. */
export const MB = 2 ** 20;
