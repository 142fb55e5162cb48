import { applyDecorators, UseGuards, UseInterceptors } from '@nestjs/common';
import { ApiBearerAuth, ApiTags } from '@nestjs/swagger';
import { ChangeInterceptor } from '../admin/audit/change.interceptor';
import { AdminGuard } from './admin.guard';
import { AgentGuard } from './agent.guard';
import { SecretsInterceptor } from './secrets.interceptor';

export const ForAgents = () =>
  applyDecorators(UseGuards(AgentGuard), ApiBearerAuth('agent'), ApiTags('Agents'));

export const ForAdmins = () =>
  applyDecorators(
    UseGuards(AdminGuard),
    UseInterceptors(ChangeInterceptor, SecretsInterceptor),
    ApiBearerAuth('admin'),
    ApiTags('Operators'),
  );
