import { Browser, Tab } from '@world/browser';
import { buffer } from 'node:stream/consumers';
import { startHttpServer } from './http-server';
import { findTool } from './tools';

/**
 * One Chromium and one site for the tests of a file. `open` takes the HTML of the site's first page, and more paths,
 * each with its HTML or its handler.
 */
export function useTabs() {
  let browser, server, routes;
  const tabs = [];
  beforeAll(async () => {
    server = await startHttpServer((request, response) => {
      const route = routes[request.path];
      if (typeof route === 'function') return route(request, response);
      response.writeHead(route ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' });
      response.end(`<!doctype html>${route ?? 'No such page'}`);
    });
    browser = new Browser({ path: findTool('chromium'), allowHosts: [server.host], memoryMb: 2048 });
  });
  afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));
  afterAll(() => Promise.all([browser.close(), server.close()]));

  return async function open(html, more = {}, options = {}) {
    routes = { '/': html, ...more };
    server.requests.length = 0;
    const lost = [];
    const tab = await Tab.open(browser, {
      account: 'tests',
      firstRef: 1,
      timeoutMs: 30_000,
      maxDownloadBytes: 2 ** 20,
      hide: (text) => text,
      onLost: (reason) => lost.push(reason),
      ...options,
    });
    tabs.push(tab);
    const goto = (path, signal?) => tab.goto(new URL(path, server.url), signal);
    return {
      tab,
      lost,
      server,
      goto,
      first: await goto('/'),
      click: (control, signal?) => tab.act({ kind: 'click', control }, signal),
      fill: (control, text) => tab.act({ kind: 'fill', control, text }),
      select: (control, option) => tab.act({ kind: 'select', control, option }),
      press: (key) => tab.act({ kind: 'press', key }),
      requestsTo: (path) => server.requests.filter((request) => request.path === path),
      downloads: () =>
        Promise.all(tab.takeDownloads().map(async ({ name, bytes }) => [name, String(await buffer(bytes))])),
    };
  };
}

/** The message and options of the error with which it fails. */
export function failureOf(work) {
  return work.then(
    (view) => Promise.reject(new Error(`It did not fail: ${JSON.stringify(view)}`)),
    ({ message, options }) => ({ message, ...options }),
  );
}

/** A handler that answers with these headers. */
export function answer(status, headers, body = '') {
  return (_, response) => response.writeHead(status, headers).end(body);
}

/** A handler of a slow server. */
export function answerAfter(ms, body) {
  return (_, response) => setTimeout(() => response.setHeader('content-type', 'text/html').end(body), ms);
}
