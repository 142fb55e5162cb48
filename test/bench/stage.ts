import { join } from 'node:path';
import { Child } from '../support/child';
import { startWorld } from '../support/world';

/** Starts what a case needs, each in a process of its own, and stops it all afterwards. */
export class Stage {
  #stops = [];

  /** Logging and audit are on as by default. The log is read and dropped. */
  async world(options) {
    const world = await startWorld(options);
    this.#stops.push(() => world.close());
    for (const { process } of [...world.gateways, ...world.workers]) {
      process.stdout.removeAllListeners('data').resume();
    }
    return world;
  }

  /** One of the servers in servers.js. Gives its URL. */
  async server(kind, options = {}) {
    const child = new Child(process.execPath, [join(__dirname, 'servers.js'), kind, JSON.stringify(options)]);
    this.#stops.push(() => child.stop('SIGKILL'));
    return (await child.waitFor(/http:\S+/))[0];
  }

  async clear() {
    await Promise.all(this.#stops.splice(0).map((stop) => stop()));
  }
}
