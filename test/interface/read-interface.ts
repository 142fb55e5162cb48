import { withGatewayOf } from '../support/build';
import { readCli } from './cli';
import { readDeclarations } from './declarations';
import { readExports } from './exports';
import { readOsCommands } from './os-commands';
import { readRoutes } from './routes';
import { readSettings } from './settings';

/** The public interface of the built checkout at `root`. `released` says which values to try on its settings. */
export function readInterface(root, released) {
  return withGatewayOf(root, {}, async (world) => ({
    routes: await readRoutes(world),
    osCommands: await readOsCommands(world),
    cli: readCli(root),
    settings: readSettings(root, released?.settings),
    exports: readExports(root),
    types: readDeclarations(root),
  }));
}
