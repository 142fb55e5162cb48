import { makeTempDir, removeDir } from '@test/support/temp';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { openProxy } from './egress';

describe('openProxy', () => {
  it('names each refused host once, and only so many', async () => {
    const path = makeTempDir();
    const notices = [];
    const proxy = await openProxy(
      { shell: { allowHosts: [] }, web: { allowHosts: [] } },
      { channel: { path }, account: 'a', onOutput: (_, bytes) => notices.push(String(bytes)) },
    );
    for (let n = 0; n < 60; n++) {
      const client = connect(join(path, 'proxy'));
      client.write(`CONNECT ${n >> 1}.test:443 HTTP/1.1\r\nHost: a.test\r\n\r\n`);
      await text(client);
    }
    proxy.close();
    removeDir(path);
    expect(notices[1]).toContain('1.test:443');
    expect(notices.slice(20)).toEqual([expect.stringContaining('More hosts')]);
  });
});
