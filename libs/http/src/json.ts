const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|[\d.eE+-]+/gs;

/** Nothing if it is not JSON. Whole numbers too long to be held exactly, such as ids, come as strings. */
export function parseJson(text: string): unknown {
  const keepDigits = (token: string) => (/^\d{16,}$/.test(token) ? `"${token}"` : token);
  try {
    return JSON.parse(/[:,[]\s*\d{16}/.test(text) ? text.replace(STRING_OR_NUMBER, keepDigits) : text);
  } catch {
    return undefined;
  }
}
