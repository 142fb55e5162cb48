import { applyDecorators, UseGuards } from '@nestjs/common';
import { ApiBearerAuth, ApiTags } from '@nestjs/swagger';
import { AdminGuard } from './admin.guard';
import { AgentGuard } from './agent.guard';

export const ForAgents = () =>
  applyDecorators(UseGuards(AgentGuard), ApiBearerAuth('agent'), ApiTags('Agents'));

export const ForAdmins = () =>
  applyDecorators(UseGuards(AdminGuard), ApiBearerAuth('admin'), ApiTags('Operators'));
