import { Settings } from '@world/config';
import { printJson, printTable } from '../output/print';
import { checkDatabase } from './database.check';
import { checkBuiltIns, checkPlugins } from './environment.checks';
import { examine, failing, type Row } from './examine';
import { checkGateway, checkKey } from './gateway.checks';
import { checkModel, type Role, WITHOUT_MODEL } from './model.check';
import { checkRedis } from './redis.check';
import { checkRunningShell } from './shell.check';
import { checkWorkers } from './workers.check';

/** Prints the table, and gives 1 if anything is failing. What is merely not set up is no fault. */
export async function doctor(json?: boolean): Promise<number> {
  const settings = new Settings(process.env);
  const found = await runChecks(settings);
  const warnings = settings.nearMisses().map((detail) => ({ subject: 'settings', state: 'warning', detail }));
  // A vendor or a plugin may echo a key.
  const checks = [...warnings, ...found].map((check) => ({
    ...check,
    detail: settings.redactor.hide(check.detail).replace(/\s+/g, ' '),
  }));
  if (json) printJson({ data: checks });
  else {
    printTable(
      ['CHECK', 'STATE', 'DETAIL'],
      checks.map(({ subject, state, detail }) => [subject, state, detail]),
    );
  }
  return checks.some(({ state }) => state === 'failing') ? 1 : 0;
}

async function runChecks(settings: Settings): Promise<Row[]> {
  const roles = Object.keys(WITHOUT_MODEL) as Role[];
  const [shell, ...checks] = await Promise.all([
    checkRunningShell(settings),
    examine('gateway', (signal) => checkGateway(settings, signal)),
    examine('agent key', (signal) => checkKey(settings, 'agent', signal)),
    examine('admin key', (signal) => checkKey(settings, 'admin', signal)),
    examine('database', () => checkDatabase(settings)),
    examine('redis', () => checkRedis(settings)),
    settings.jobs.redisUrl ? examine('workers', () => checkWorkers(settings)) : [],
    ...roles.map((role) => examine(`${role} model`, (signal) => checkModel(settings, role, signal))),
    // Each environment has a deadline of its own.
    checkBuiltIns(settings).catch((error) => [{ subject: 'environments', ...failing(error) }]),
    checkPlugins(settings).catch((error) => [{ subject: 'plugins', ...failing(error) }]),
  ]);
  // What would run here says nothing of a shell that runs elsewhere.
  return checks.flat().map((check) => (check.subject === shell?.subject ? shell : check));
}
