import { Settings } from '@world/config';
import { builtInEnvironments } from '@world/environments';
import { BUILT_IN_NAMES } from '../libs/testing/src/load';

it('has the testing export reserve the names of the built-in environments and their widgets', () => {
  const environments = builtInEnvironments(new Settings({}), { timeline: {} });
  // One with a queue of its own gives up its name to a plugin.
  const reserved = environments.filter(({ queue }) => !queue);
  expect(BUILT_IN_NAMES).toEqual({
    environments: reserved.flatMap(({ name, aliases = [] }) => [name, ...aliases]),
    widgets: environments.flatMap(({ widgets = [] }) => widgets.map(({ name }) => name)),
  });
});
