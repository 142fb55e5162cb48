import { Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import type { CreatedWebhook, Delivery, Identity, Page, Webhook } from '@world/admin-api';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator } from '../../auth/operator.decorators';
import { JsonBody, validated } from '../../http/json-body';
import { PageQuery } from '../paging';
import { NewWebhook } from './webhooks.dto';
import { WebhooksService } from './webhooks.service';

@Controller('admin/webhooks')
@ForAdmins()
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Get()
  @ApiOperation({ summary: 'List the webhooks, without their secrets' })
  async list(@CurrentOperator() { role }: Identity): Promise<Page<Webhook>> {
    return { data: await this.webhooks.list(role), has_more: false };
  }

  @Post()
  @ApiOperation({ summary: 'Add a webhook. Its secret is shown only here' })
  @ApiBody({ type: NewWebhook })
  create(@JsonBody(NewWebhook, { strict: true }) webhook: NewWebhook): Promise<CreatedWebhook> {
    return this.webhooks.create(webhook);
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Remove a webhook, with its deliveries' })
  async remove(@Param('id') id: string): Promise<{ id: string; deleted: true }> {
    await this.webhooks.remove(id);
    return { id, deleted: true };
  }

  @Post(':id/test')
  @HttpCode(200)
  @ApiOperation({ summary: 'Send a test event to a webhook' })
  test(@Param('id') id: string): Promise<Delivery> {
    return this.webhooks.test(id);
  }

  @Get(':id/deliveries')
  @ApiOperation({ summary: "List a webhook's deliveries, newest first" })
  deliveries(@Param('id') id: string, @Query() query: PageQuery): Promise<Page<Delivery>> {
    return this.webhooks.deliveries(id, validated(PageQuery, query, true));
  }

  @Post(':id/deliveries/:delivery/retry')
  @HttpCode(200)
  @ApiOperation({ summary: 'Try a delivery again now' })
  retry(@Param('id') id: string, @Param('delivery') delivery: string): Promise<Delivery> {
    return this.webhooks.retry(id, delivery);
  }
}
