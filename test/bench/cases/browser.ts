import { startHarbour } from '../../fakes/harbour';
import { openBrowser } from '../../support/browser';
import { bodyOf, inTurns, medianOf, post } from '../load';
import { memoryOfTree } from '../process-stats';
import { under } from '../rows';

const TABS = 10;

/** The baseline is Playwright with no guard, no settling and no ledger, which reads each result as an ARIA snapshot. */
export async function browser(stage) {
  const site = await startHarbour();
  const world = await stage.world({ env: { WEB_ALLOW_HOSTS: site.host } });
  const plain = await openBrowser();
  const page = await plain.newPage();
  const run = async (line, user) => (await post(world.url, bodyOf(line, { user }), '"status":"ok"')).ms;

  async function compare(name, path, line, act) {
    await Promise.all([run(`browser open ${site.url}${path}`), page.goto(site.url + path)]);
    async function directly() {
      const start = performance.now();
      await act();
      await page.waitForLoadState();
      await page.ariaSnapshot();
      return performance.now() - start;
    }
    const contenders = [() => run(line), directly].map((measure) => () => medianOf(10, measure));
    return under(1000, name, ...(await inTurns(3, contenders)), 'ms');
  }

  async function memoryForTab(open) {
    const before = memoryOfTree(process.pid);
    for (let tab = 0; tab < TABS; tab++) await open(`${site.url}/ships`, tab);
    return (memoryOfTree(process.pid) - before) / TABS;
  }

  const ships = `${site.url}/ships`;
  const rows = [
    await compare('`browser open`', '/ships', `browser open ${ships}`, () => page.goto(ships)),
    await compare('`browser fill`', '/login', 'browser fill User demo', () =>
      page.getByLabel('User').fill('demo'),
    ),
    await compare('`browser click` on a link', '/ships', 'browser click Next', () =>
      page.getByText('Next').click(),
    ),
    under(
      100,
      'Memory for one more tab',
      await memoryForTab((url, tab) => run(`browser open ${url}`, `agent-${tab}`)),
      await memoryForTab(async (url) => (await plain.newPage()).goto(url)),
      'MB',
    ),
  ];
  await Promise.all([plain.close(), site.close()]);
  return rows;
}
