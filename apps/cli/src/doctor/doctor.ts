import type { DoctorCheck } from '@world/admin-api';
import { Settings } from '@world/config';
import { checkDatabase, checkModels, checkRedis, examine, failing, toReport } from '@world/doctor';
import { printJson, printTable } from '../output/print';
import { checkBuiltIns, checkPlugins } from './environment.checks';
import { checkGateway, checkKey } from './gateway.checks';
import { checkRunningShell } from './shell.check';
import { checkWorkers } from './workers.check';

/** Prints the table, and gives 1 if anything is failing. What is merely not set up is no fault. */
export async function doctor(json?: boolean): Promise<number> {
  const settings = new Settings(process.env);
  const checks = toReport(settings, await runChecks(settings));
  if (json) printJson({ data: checks });
  else {
    printTable(
      ['CHECK', 'STATE', 'DETAIL'],
      checks.map(({ subject, state, detail }) => [subject, state, detail]),
    );
  }
  return checks.some(({ state }) => state === 'failing') ? 1 : 0;
}

async function runChecks(settings: Settings): Promise<DoctorCheck[]> {
  const [shell, ...checks] = await Promise.all([
    checkRunningShell(settings),
    examine('gateway', (signal) => checkGateway(settings, signal)),
    examine('agent key', (signal) => checkKey(settings, 'agent', signal)),
    examine('admin key', (signal) => checkKey(settings, 'admin', signal)),
    examine('database', () => checkDatabase(settings)),
    examine('redis', () => checkRedis(settings)),
    settings.jobs.redisUrl ? examine('workers', () => checkWorkers(settings)) : [],
    checkModels(settings),
    checkBuiltIns(settings).catch((error) => [{ subject: 'environments', ...failing(error) }]),
    checkPlugins(settings).catch((error) => [{ subject: 'plugins', ...failing(error) }]),
  ]);
  // The sandbox that is really in use replaces the local check, which says nothing about a shell on another machine.
  return checks.flat().map((check) => (check.subject === shell?.subject ? shell : check));
}
