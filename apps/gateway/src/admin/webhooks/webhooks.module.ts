import { Module } from '@nestjs/common';
import { WebhooksModule } from '@world/webhooks';
import { WebhooksController } from './webhooks.controller';
import { WebhooksService } from './webhooks.service';

@Module({ imports: [WebhooksModule], controllers: [WebhooksController], providers: [WebhooksService] })
export class WebhooksAdminModule {}
