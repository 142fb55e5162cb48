import { openBubblewrap } from '@test/support/bubblewrap';
import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import { join } from 'node:path';

/** A certificate, and a repository, a wheel and an npm package, each named `tiny`, as static files. */
const PUBLISH = `set -e
openssl req -config /dev/null -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \\
  -addext subjectAltName=DNS:localhost,IP:127.0.0.1
echo hello > hello; head -c 20M /dev/urandom > large
git init -q source; git -C source commit -q --allow-empty -m tiny
git clone -q --bare source tiny.git; git -C tiny.git update-server-info
mkdir -p tiny-1.dist-info package
printf 'Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n' > tiny-1.dist-info/METADATA
printf 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n' > tiny-1.dist-info/WHEEL
touch tiny-1.dist-info/RECORD; echo 'print("tiny")' > tiny.py
python3 -m zipfile -c tiny-1-py3-none-any.whl tiny.py tiny-1.dist-info; rm -r tiny.py tiny-1.dist-info
echo '{"name":"tiny","version":"1.0.0"}' > package/package.json; echo 'console.log("tiny")' > package/index.js
tar czf tiny.tgz package
python3 -m venv venv`;
const TRUST =
  'export {CURL_CA_BUNDLE,GIT_SSL_CAINFO,PIP_CERT,npm_config_cafile}=/workspace/cert.pem; cd /tmp';
const CLIENTS = {
  curl: (url) => `curl -fsS ${url}/package/package.json | grep -o tiny`,
  git: (url) => `git clone -q ${url}/tiny.git && git -C tiny log --format=%s`,
  pip: (url) =>
    `~/venv/bin/pip -q --disable-pip-version-check install --retries 0 -t . -i ${url}/simple tiny && python3 tiny.py`,
  npm: (url) =>
    `npm i -s --no-audit --no-update-notifier --fetch-retries 0 --registry ${url} tiny && node node_modules/tiny`,
};

describeWith(
  'bubblewrap',
  'curl',
  'git',
  'npm',
  'venv',
  'openssl',
)('SHELL_ALLOW_HOSTS in bubblewrap', () => {
  let sandbox, plain, secure, unlisted, urls;

  async function serve(origin, path, response) {
    const version = { name: 'tiny', version: '1.0.0', dist: { tarball: `${origin}/tiny.tgz` } };
    if (path === '/tiny') {
      return response.end(JSON.stringify({ name: 'tiny', versions: { '1.0.0': version } }));
    }
    if (path === '/simple/tiny/') {
      return response
        .setHeader('content-type', 'text/html')
        .end('<a href="/tiny-1-py3-none-any.whl">tiny</a>');
    }
    const file = await readFile(join(sandbox.folderOf(), path)).catch(() => undefined);
    response.writeHead(file ? 200 : 404).end(file);
  }

  beforeAll(async () => {
    plain = await startHttpServer(({ path }, response) => serve(urls.http, path, response));
    unlisted = await startHttpServer((_, response) => response.end());
    secure = createServer(({ url }, response) => serve(urls.https, url.split('?')[0], response));
    await once(secure.listen(0, '127.0.0.1'), 'listening');
    urls = { http: plain.url, https: `https://localhost:${secure.address().port}` };
    const hosts = `${plain.host},${new URL(urls.https).host}`;
    sandbox = await openBubblewrap({
      SHELL_ALLOW_HOSTS: hosts,
      WEB_ALLOW_HOSTS: `${hosts},${unlisted.host}`,
    });
    expect(await sandbox.run(PUBLISH)).toMatchObject({ code: 0 });
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(sandbox.folderOf(), name)));
    secure.setSecureContext({ key, cert });
  });
  afterAll(() =>
    Promise.all([sandbox.close(), plain.close(), unlisted.close(), once(secure.close(), 'close')]),
  );
  const run = (command, options) => sandbox.run(`${TRUST}; ${command}`, options);

  describe.each(Object.entries(CLIENTS))('%s', (_, fetchFrom) => {
    it.each(['http', 'https'])('reaches a listed host by %s', async (scheme) => {
      expect(await run(fetchFrom(urls[scheme]))).toMatchObject({
        stdout: 'tiny\n',
        code: 0,
        leftProcesses: false,
      });
    });

    it('is told why it reaches no other', async () => {
      const { stdout, stderr } = await run(fetchFrom(`https://${unlisted.host}`));
      expect([stdout, stderr]).toEqual(['', expect.stringMatching(`${unlisted.host} .*SHELL_ALLOW_HOSTS`)]);
    });
  });

  it('leaves no way past the proxy', async () => {
    expect((await run(`curl -s --noproxy '*' ${plain.url}/hello`)).code).toBe(7);
    expect((await run(`curl -s ${unlisted.url}`)).stdout).toContain('SHELL_ALLOW_HOSTS');
    expect(unlisted.requests).toEqual([]);
  });

  it('carries large bodies, and more connections than it holds at once', async () => {
    const { stdout } = await run(`
      curl -s ${urls.https}/large | cmp - ~/large && curl -s -T ~/large ${urls.http}/hello
      curl -s --no-progress-meter -Z --parallel-immediate --parallel-max 150 '${urls.http}/hello?[1-300]' | grep -c hello`);
    expect(stdout).toBe('hello\n300\n');
    expect(plain.requests.find(({ method }) => method === 'PUT').body).toHaveLength(20 * 2 ** 20);
  });

  it("reaches the agent's own servers too", async () => {
    const network = 'ada';
    const server = await sandbox.start('python3 -m http.server -b 127.0.0.1 8000', { network });
    const command = `curl -s localhost:8000/hello ${urls.http}/hello; curl -sp 127.0.0.1:8000/hello`;
    const { stdout } = await run(command, { network }).finally(server.stop);
    expect(stdout).toBe('hello\n'.repeat(3));
  });

  it("keeps loopback the sandbox's own while none of the worker's is listed", async () => {
    const usual = await openBubblewrap({ SHELL_ALLOW_HOSTS: 'listed.test' });
    const command = `curl -s ${unlisted.url}; echo $?; curl -s https://other.test https://other.test; ls -d /etc/ssl/certs`;
    expect(await usual.run(command).finally(usual.close)).toMatchObject({
      stdout: '7\n/etc/ssl/certs\n',
      stderr: expect.stringMatching(/^Refused: other.test:443 .*\n$/),
    });
  });
});
