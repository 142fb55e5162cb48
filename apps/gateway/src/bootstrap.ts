import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { SignInCode } from '@world/admin-api';
import { type Keys, type Settings, StartupError } from '@world/config';
import { JobRecovery, Log, Timers } from '@world/os';
import { Store } from '@world/store';
import type { AddressInfo } from 'node:net';
import { Keyring } from './auth/keyring';
import { SignIns } from './auth/sign-ins';
import { GatewayModule } from './gateway.module';
import { DrainService } from './http/drain.service';
import { createServer } from './http/server';
import { announceGateway } from './images/announce-gateway';
import { serveApiDocs } from './operations/api-docs';
import { serveConsole } from './operations/serve-console';

/** Thousands of agents may connect in the same instant. */
const BACKLOG = 8192;

export interface RunningGateway {
  url: string;
  keys: Keys;
  /** For a link that signs one browser in with the admin key's rights. */
  createSignInCode(): Promise<SignInCode>;
  /** Takes no more requests, and resolves when those that it has, and jobs that only it can run, have ended. */
  drain(): Promise<void>;
  /** Stops now, cancelling what is left. */
  close(): Promise<void>;
}

export async function startGateway(settings: Settings): Promise<RunningGateway> {
  const log = new Log(settings);
  const options = { abortOnError: false, bodyParser: false, logger: log };
  const app = await NestFactory.create<NestFastifyApplication>(
    GatewayModule.forRoot(settings),
    createServer(settings, log),
    options,
  );
  serveApiDocs(app);
  app.getHttpAdapter().getInstance().register(serveConsole);
  await app.init();
  await listen(app, settings);
  await announceGateway(settings, app.get(Store));
  // So that the banner comes after any warnings.
  log.flush();

  const { keys } = app.get(Keyring);
  return {
    url: settings.server.localUrl,
    keys,
    createSignInCode: () => app.get(SignIns).createCode(keys.admin),
    async drain() {
      await app.get(DrainService).drain();
      app.get(Timers).stop();
      if (!settings.jobs.redisUrl) await app.get(JobRecovery).idle();
    },
    close: () => app.close(),
  };
}

async function listen(app: NestFastifyApplication, { server }: Settings): Promise<void> {
  try {
    await app.listen({ host: server.host, port: server.port, backlog: BACKLOG });
    // With PORT=0, links to this gateway need the port that it was given.
    server.port = (app.getHttpServer().address() as AddressInfo).port;
  } catch (cause) {
    await app.close();
    const { code } = cause as NodeJS.ErrnoException;
    const problem =
      code === 'EADDRINUSE'
        ? `Port ${server.port} is already in use. Stop what uses it, or set PORT.`
        : `Cannot listen on HOST and PORT (${code}).`;
    throw new StartupError(problem, { cause });
  }
}
