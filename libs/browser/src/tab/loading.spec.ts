import { startHttpServer } from '@test/support/http-server';
import { answer, answerAfter, failureOf, useTabs } from '@test/support/tab';
import { describeWith } from '@test/support/tools';
import { EventEmitter, once } from 'node:events';

const OUT = '<p id=out></p>';
const TIMEOUT_MS = 50_000;

/** A clock that runs by itself and can also jump, so that a test neither waits for a time limit nor races it. */
function useClock() {
  jest.useFakeTimers({
    advanceTimers: true,
    doNotFake: [
      'nextTick',
      'setImmediate',
      'clearImmediate',
      'queueMicrotask',
      'setInterval',
      'clearInterval',
      'Date',
      'hrtime',
    ],
  });
}

describeWith('chromium')('a tab, while pages load', () => {
  const open = useTabs();
  afterEach(() => jest.useRealTimers());

  it('waits for requests, timers and spinners', async () => {
    const { first, click } = await open(
      `<script>const show = (path) => fetch(path).then((r) => r.text()).then((text) => setTimeout(() => out.textContent = text, 300)); show('/1')</script>
      <button onclick="show('/2')">Next</button>
      <button onclick="out.ariaBusy = true; new Worker('/work').onmessage = () => { out.ariaBusy = false; out.textContent = 'Worked' }">Work</button>${OUT}`,
      {
        '/1': answerAfter(300, 'Page one'),
        '/2': answerAfter(300, 'Page two'),
        '/work': answer(200, { 'content-type': 'text/javascript' }, 'setTimeout(() => postMessage(1), 600)'),
      },
    );
    expect(first.text).toContain('Page one');
    expect((await click('Next')).text).toContain('Page two');
    expect((await click('Work')).text).toContain('Worked');
  });

  it('waits for a script that is added late', async () => {
    const { click } = await open(
      `<button onclick="document.head.append(Object.assign(document.createElement('script'), { src: '/more' }))">More</button>${OUT}`,
      { '/more': answerAfter(600, "out.textContent = 'Drawn'") },
    );
    expect((await click('More')).text).toContain('Drawn');
  });

  it('is not held up by clocks, polls, streams and shared workers', async () => {
    const { first, click } = await open(
      `<p id=clock></p><button onclick="out.textContent = 'Done'">Go</button>${OUT}<script>
      setInterval(() => clock.textContent = Date.now(), 20);
      (function poll() { fetch('/poll?' + Date.now()).then(() => setTimeout(poll, 50)) })();
      (function wait() { fetch('/wait?' + Date.now()).then(wait) })();
      new SharedWorker('/shared');
      new EventSource('/stream')</script>`,
      {
        '/poll': 'ok',
        '/wait': answerAfter(400, 'ok'),
        '/stream': () => undefined,
        '/shared': answer(200, { 'content-type': 'text/javascript' }),
      },
    );
    expect(first.events).toEqual([]);
    const view = await click('Go');
    expect([view.text, view.events]).toEqual([expect.stringContaining('Done'), []]);
  });

  it('goes back, but not before the start, and sends no form again', async () => {
    const { tab, click, requestsTo } = await open(
      'Start <form method=post action=/sent><button>Send</button></form>',
      {
        '/sent': answer(
          200,
          { 'content-type': 'text/html', 'cache-control': 'no-store' },
          '<a href=/next>Next</a>',
        ),
        '/next': 'The next page',
      },
    );
    await click('Send');
    await click('Next');
    await expect(tab.back()).rejects.toThrow('not sent again');
    expect((await tab.back()).text).toContain('Start');
    await expect(tab.back()).rejects.toThrow('no page before');
    expect(requestsTo('/sent')).toHaveLength(1);
  });

  it('says why a page did not load', async () => {
    const other = await startHttpServer((_, response) => response.end());
    const { tab, first, goto, click } = await open(
      `<script>new WebSocket('ws://${other.host}')</script><script src=${other.url}/a.js></script><a href=/away>Away</a> <a href=/away target=_blank>Popup</a> <a href=mailto:a@b.example>Mail</a>`,
      {
        '/away': answer(302, { location: other.url }),
        '/broken': (_, response) => response.destroy(),
        '/empty': answer(500, {}),
      },
    );
    try {
      expect(first.events).toEqual([expect.stringContaining(`requests to ${other.host} did not go through`)]);
      expect((await click('Mail')).events).toEqual([expect.stringContaining('mailto:a@b.example')]);
      await expect(click('Popup')).rejects.toThrow(/was clicked.*WEB_ALLOW_HOSTS/);
      await expect(click('Away')).rejects.toThrow(/was clicked.*WEB_ALLOW_HOSTS/);
      expect(await tab.look()).toMatchObject({ text: '', url: `${other.url}/` });
      await expect(goto('/away')).rejects.toThrow('WEB_ALLOW_HOSTS');
      await expect(goto('/broken')).rejects.toThrow('broke');
      await expect(goto('file:///nothing')).rejects.toThrow('only http');
      expect(await goto('/missing')).toMatchObject({
        text: 'No such page',
        events: ['The site answered HTTP 404 Not Found.'],
      });
      expect(await goto('/empty')).toMatchObject({ text: '', events: [expect.stringContaining('HTTP 500')] });
      expect(other.requests).toEqual([]);
    } finally {
      await other.close();
    }
  });

  it('is uncertain of a form whose answer broke off', async () => {
    const { click, requestsTo } = await open('<form method=post action=/pay><button>Pay</button></form>', {
      '/pay': (_, response) => response.destroy(),
    });
    expect(await failureOf(click('Pay'))).toMatchObject({
      message: expect.stringContaining('was clicked'),
      uncertain: true,
    });
    expect(requestsTo('/pay')).toHaveLength(1);
  });

  it('keeps the tab while a server is slow, and shows the answer once it comes', async () => {
    useClock();
    const site = new EventEmitter();
    const { tab, click, lost, requestsTo } = await open(
      '<form method=post action=/slow><button>Send</button></form>',
      { '/slow': (_, response) => site.emit('request', response) },
      { timeoutMs: TIMEOUT_MS },
    );
    const waitingEndsAt = performance.now() + TIMEOUT_MS * 0.8;
    const clicking = click('Send');
    const [held] = await once(site, 'request');
    jest.advanceTimersByTime(waitingEndsAt - performance.now());
    expect((await clicking).events).toEqual([expect.stringContaining('has not answered yet')]);
    held.end('At last');
    expect((await tab.look()).text).toContain('At last');
    expect([lost, requestsTo('/slow').length]).toEqual([[], 1]);
  });

  it('stays usable after an abort, which is uncertain only once something was sent', async () => {
    let stop;
    const { tab, goto, click } = await open('<a href=/never>Never</a>', {
      '/never': () => stop.abort(new Error('Stopped')),
    });
    stop = new AbortController();
    await expect(goto('/never', stop.signal)).rejects.toThrow('Stopped');
    await expect(click('Never', stop.signal)).rejects.toThrow('Stopped');
    stop = new AbortController();
    expect((await failureOf(click('Never', stop.signal))).uncertain).toBe(true);
    expect((await tab.back()).text).toContain('Never');
  });

  it('gives up a page that hangs', async () => {
    useClock();
    const site = new EventEmitter();
    const { click, lost } = await open(
      `<button onclick="const request = new XMLHttpRequest(); request.open('GET', '/hanging', false); request.send(); for (;;);">Hang</button>`,
      { '/hanging': (_, response) => response.end(() => site.emit('request')) },
      { timeoutMs: TIMEOUT_MS },
    );
    const failing = failureOf(click('Hang'));
    await once(site, 'request');
    jest.advanceTimersByTime(TIMEOUT_MS);
    expect(await failing).toMatchObject({ code: 'lost', uncertain: true });
    expect(lost).toEqual(['its page stopped responding']);
  });
});
