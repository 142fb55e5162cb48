import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import type { Settings } from '@world/config';
import { builtInEnvironments } from '@world/environments';
import { type LoadedPlugin, OsModule, TurnModule } from '@world/os';
import { ClientRunsModule, RunsModule } from '@world/runs';
import { AdminModule } from './admin/admin.module';
import { TasksService } from './agent/tasks.service';
import { AuthModule } from './auth/auth.module';
import { ChatController } from './chat/chat.controller';
import { DiscoveryController } from './discovery/discovery.controller';
import { DrainService } from './http/drain.service';
import { ErrorFilter } from './http/error.filter';
import { ImagesController } from './images/images.controller';
import { McpController } from './mcp/mcp.controller';
import { HealthController } from './operations/health.controller';
import { MetricsController } from './operations/metrics.controller';
import { ResponsesController } from './responses/responses.controller';
import { StoredResponsesController } from './responses/stored-responses.controller';
import { SharedController } from './shared/shared.controller';
import { WorkspaceModule } from './workspace/workspace.module';

@Module({
  imports: [TurnModule, RunsModule, ClientRunsModule, AuthModule, AdminModule, WorkspaceModule],
  controllers: [
    ChatController,
    ResponsesController,
    StoredResponsesController,
    McpController,
    DiscoveryController,
    HealthController,
    ImagesController,
    SharedController,
    MetricsController,
  ],
  providers: [DrainService, TasksService, { provide: APP_FILTER, useClass: ErrorFilter }],
})
export class GatewayModule {
  static forRoot(settings: Settings, plugins?: readonly LoadedPlugin[]): DynamicModule {
    return {
      module: GatewayModule,
      imports: [OsModule.forRoot(settings, builtInEnvironments, { plugins })],
    };
  }
}
