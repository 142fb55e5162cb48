import { PageReader } from '@world/browser';
import { openBrowser } from './browser';
import { startHttpServer } from './http-server';

/** One Chromium for a spec file, and for each test a reader whose references start at `e1`. */
export function usePageReader() {
  const pages = new Map();
  const serve = ({ path }, response) => {
    if (path === '/never') return;
    const { html = '', headers } = pages.get(path) ?? {};
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(html);
  };
  let browser, reader;
  const lab = {
    page: undefined,
    servers: [],
    /** Those that the reader has reported, and those that a test adds. All are hidden. */
    secrets: new Set(),
    /** Gives the address of the page. Server 1 is another origin. */
    serve(path, html, { server = 0, headers = {} } = {}) {
      pages.set(path, { html: `<!doctype html>${html}`, headers });
      return lab.servers[server].url + path;
    },
    async open(html, { path = '/', headers = {} } = {}) {
      await lab.page.goto(lab.serve(path, html, { headers }));
      return lab.read();
    },
    read: () => reader.read(lab.page),
    /** Runs a script in the page, and reads it again. */
    after: (script) => lab.page.evaluate(`{ ${script} }; 0`).then(lab.read),
  };

  beforeAll(async () => {
    [browser, ...lab.servers] = await Promise.all([
      openBrowser(),
      startHttpServer(serve),
      startHttpServer(serve),
    ]);
    const context = await browser.newContext();
    await newReader().install(context);
    lab.page = await context.newPage();
  });
  beforeEach(() => {
    lab.secrets.clear();
    reader = newReader();
  });
  afterAll(() => Promise.all([browser.close(), ...lab.servers.map((server) => server.close())]));

  function newReader() {
    return new PageReader({
      firstRef: 1,
      hide: (text) => [...lab.secrets].reduce((rest, secret) => rest.replaceAll(secret, '***'), text),
      onPassword: (value) => lab.secrets.add(value),
    });
  }
  return lab;
}
