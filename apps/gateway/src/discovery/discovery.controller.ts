import { Controller, Get, Req } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { CatalogueService } from '@world/os';
import type { FastifyRequest } from 'fastify';
import { ForAgents } from '../auth/key.decorators';
import { MODEL, modelFor, MODELS } from '../turn/messages';
import { knownCommands } from './known-commands';

const CREATED = Math.floor(Date.now() / 1000);

const describeModel = (id: string) => ({ id, object: 'model', created: CREATED, owned_by: MODEL });

@Controller(['v1', ''])
@ForAgents()
export class DiscoveryController {
  constructor(private readonly catalogues: CatalogueService) {}

  @Get('models')
  @ApiOperation({ summary: 'List the models' })
  models(): object {
    return { object: 'list', data: MODELS.map(describeModel) };
  }

  @Get('models/*')
  @ApiOperation({ summary: 'Describe the model that answers to a name' })
  model(@Req() { params }: FastifyRequest<{ Params: { '*': string } }>): object {
    return describeModel(modelFor(params['*']));
  }

  @Get('commands')
  @ApiOperation({ summary: 'List the commands that this key may run' })
  async commands(@Req() { account }: FastifyRequest): Promise<object> {
    const catalogue = await this.catalogues.current();
    const data = knownCommands(catalogue, account);
    return {
      data,
      environments: catalogue.environments
        .filter(({ name }) => data.some(({ environment }) => environment === name))
        .map(({ name, summary, details }) => ({ name, summary, details })),
    };
  }
}
