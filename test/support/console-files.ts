/** Loads the console's page and its script from a gateway, as a browser would begin to. */
export async function expectConsoleAt(url) {
  const page = await fetch(`${url}/console`);
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self';");
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await page.text());
  expect(await (await fetch(url + script)).text()).toContain('Sign in to World Interface');
}
