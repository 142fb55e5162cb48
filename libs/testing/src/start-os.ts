import 'reflect-metadata';
import { type INestApplicationContext, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { Settings } from '@world/config';
import { type LoadedPlugin, OsModule, QueueWorkers, TurnModule } from '@world/os';
import { logger } from './logs';

@Module({ imports: [TurnModule] })
class TestingModule {}

/** Starts the core as a gateway does, with no HTTP, and with only the plugins' environments and the core's own. */
export async function startOs(
  settings: Settings,
  plugins: readonly LoadedPlugin[],
): Promise<INestApplicationContext> {
  let workers: QueueWorkers | undefined;
  // It returns nothing, or Nest would start and stop the workers twice.
  const remember = (own: QueueWorkers) => void (workers = own);
  const root = {
    module: TestingModule,
    imports: [OsModule.forRoot(settings, () => [], { plugins })],
    providers: [{ provide: 'workers', useFactory: remember, inject: [QueueWorkers] }],
  };
  try {
    return await NestFactory.createApplicationContext(root, { logger, abortOnError: false });
  } catch (error) {
    // A server would exit. Here, what other environments have started would keep the tests from ending.
    await workers?.onModuleDestroy();
    throw error;
  }
}
