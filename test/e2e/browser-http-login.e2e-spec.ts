import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { startWorld } from '@test/support/world';

const PASSWORD = 'k33l@haul';
const EXPECTED = `Basic ${Buffer.from(`mate:${PASSWORD}`).toString('base64')}`;

describeWith('chromium')('a site that asks for HTTP authentication', () => {
  let world, site, other;

  function serve({ path, headers }, response) {
    if (headers.authorization !== EXPECTED) {
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    }
    if (path === '/log') return response.end('Calm seas');
    const script = `fetch('/log').then(async (reply) => document.body.append(await reply.text()))`;
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<body><script>${script}</script>`);
  }

  beforeAll(async () => {
    [site, other] = await Promise.all([startHttpServer(serve), startHttpServer(serve)]);
    world = await startWorld({
      env: { WEB_ALLOW_HOSTS: `${site.host},${other.host}`, SHELL_SANDBOX: 'off' },
    });
  });
  afterAll(() => Promise.all([world?.close(), site.close(), other.close()]));

  it.each([
    ['flags', (password) => `${site.url} --user mate --password ${password}`],
    ['address', (password) => `http://mate:${password}@${site.host}/`],
  ])('gets the login from the %s, which no other site and no record does', async (agent, argumentsWith) => {
    const open = async (rest) => (await world.run(`browser open ${rest}`, { agent })).screen;
    expect(await open(site.url)).toContain('--user and --password');
    expect(await open(argumentsWith('wrong'))).toContain('401');
    const screen = await open(argumentsWith(PASSWORD));
    expect(screen).toContain('Calm seas');
    expect(await open(other.url)).toContain('401');
    expect(other.requests.filter(({ headers }) => headers.authorization)).toEqual([]);

    const audit = JSON.stringify((await world.admin('GET', '/admin/audit')).body);
    expect(audit).toContain('[hidden]');
    expect(screen + audit).not.toContain('k33l');
  });
});
