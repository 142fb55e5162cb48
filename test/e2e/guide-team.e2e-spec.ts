import { codeBlocksOf } from '@test/support/docs';
import { startReceiver } from '@test/support/receiver';
import { LocalStack } from '@test/support/stack/local-stack';
import { copyProject } from '@test/support/stack/project';
import { removeDir } from '@test/support/temp';
import { Terminal } from '@test/support/terminal';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';

const PAGE = 'docs/guide-team.md';

/** Stands in for `docker compose exec -T [-e NAME=value] gateway world …`, and takes nothing else. */
const DOCKER = `docker() (
  [ "$1 $2 $3" = 'compose exec -T' ] && shift 3 || exit
  if [ "$1" = -e ]; then export "$2"; shift 2; fi
  [ "$1" = gateway ] && shift && "$@"
)`;

describeWith(
  'compose',
  'nginx',
  'redis',
  'postgres',
)("the guide for a team, with the compose file's services as local processes", () => {
  const project = copyProject();
  let chat, stack, terminal;

  /** Stands in for `docker compose up`, with or without `--scale`. */
  async function up(line) {
    const [, name, copies] = /^docker compose up -d --wait(?: --scale (\S+)=(\d+))?$/.exec(line.trim());
    if (!stack) await (stack = new LocalStack(await project.config())).up();
    while (stack.named(name).length < copies) await stack.add(name);
  }

  afterAll(async () => {
    await Promise.all([terminal?.close(), stack?.down(), chat?.close()]);
    removeDir(project.dir);
  });

  it('leads from a clone to an approved post and one more worker', async () => {
    const [start, scale] = codeBlocksOf(PAGE, 'sh');
    const [initEnv, firstUp, alias] = start.split('\n');
    chat = await startReceiver();
    terminal = new Terminal({ cwd: project.dir, real: { 'https://chat.example.com': chat.url } });
    expect(await terminal.type(initEnv)).toContain('Wrote WORLD_ADMIN_KEY to .env');
    await up(firstUp);

    // In a gateway's container, `world` finds that gateway and its keys.
    const { WORLD_INTERFACE_KEY, WORLD_ADMIN_KEY } = stack.services.gateway.environment;
    const url = `http://${stack.named('gateway')[0].address}:${stack.ports[3000]}`;
    await terminal.type(
      `export WORLD_URL=${url} WORLD_INTERFACE_KEY=${WORLD_INTERFACE_KEY} WORLD_ADMIN_KEY=${WORLD_ADMIN_KEY}`,
    );
    await terminal.type(`${DOCKER}\n${alias}`);
    await terminal.follow(PAGE);

    const message = terminal.withRealValues(codeBlocksOf(PAGE, 'text')[0].trim());
    // The local stack gives each gateway an address of its own, in place of the published one.
    const local = new RegExp(`127\\.0\\.0\\.\\d:${stack.ports[3000]}`);
    const received = () => chat.requests.map(({ json }) => json.text.replace(local, '127.0.0.1:3000'));
    await until(() => expect(received()).toContain(message));

    const token = (await terminal.type('echo $TOKEN')).trim();
    const session = await fetch(`${stack.url}/admin/session`, {
      method: 'POST',
      body: JSON.stringify({ token }),
    });
    expect(await session.json()).toEqual({ name: 'on-call', role: 'approver' });

    const earlier = stack.named('worker');
    await up(scale);
    await Promise.all(earlier.map(({ child }) => child.stop()));
    expect(await terminal.type("ferry 'exo create_note The new worker takes jobs'")).toContain(
      'Saved note 1',
    );
  }, 300_000);
});
