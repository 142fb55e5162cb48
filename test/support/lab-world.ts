import { startLab } from '../fakes/lab';
import { startWorld } from './world';

/** A world with the lab plugin, open for the tests of the enclosing `describe`. */
export function useLabWorld(options = {}) {
  const context = {};
  beforeAll(async () => {
    context.lab = await startLab();
    context.world = await startWorld({ ...options, env: { ...context.lab.env, ...options.env } });
  });
  afterAll(async () => {
    await context.world?.close();
    await context.lab.close();
  });
  return context;
}

/** Starts a streamed command. `seen(text)` resolves once the screen so far holds that text. */
export function runStreamed(world, command, options = {}) {
  let soFar = '';
  let onChange = () => {};
  const done = world.run(command, { ...options, onText: (_text, screen) => onChange((soFar = screen)) });
  const seen = async (text) => {
    while (!soFar.includes(text)) await new Promise((resolve) => (onChange = resolve));
  };
  return { done, seen };
}

export async function createKey(world, name, rules = {}) {
  const { status, body } = await world.admin('POST', '/admin/keys', { name, ...rules });
  expect(status).toBe(201);
  return body.key;
}
