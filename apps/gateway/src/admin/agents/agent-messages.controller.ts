import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import type { Message, Page, SentMessage } from '@world/admin-api';
import { Settings } from '@world/config';
import { Inbox } from '@world/os';
import { DefinitionsService } from '@world/runs';
import { type InboxMessage, Store } from '@world/store';
import { ForAdmins } from '../../auth/key.decorators';
import { JsonBody, validated } from '../../http/json-body';
import { AgentsAdminService } from './agents-admin.service';
import { NewMessage } from './agents.dto';
import { numberedPageOf } from '../numbered-page';
import { PageQuery } from '../paging';
import { timeOf } from '../times';

@Controller('admin/agents/:id/messages')
@ForAdmins()
export class AgentMessagesController {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly agents: AgentsAdminService,
    private readonly definitions: DefinitionsService,
    private readonly inbox: Inbox,
  ) {}

  @Get()
  @ApiOperation({ summary: "List an agent's inbox, newest first. This marks nothing as read" })
  async list(@Param('id') id: string, @Query() query: PageQuery): Promise<Page<Message>> {
    const page = validated(PageQuery, query, true);
    await this.agents.require(id);
    return numberedPageOf(page, async ({ after, limit }) => {
      const messages = await this.store.messages.newest(id, { before: after, limit });
      return messages.map((message) => this.describe(message));
    });
  }

  @Post()
  @ApiOperation({
    summary: "Put a message into an agent's inbox. A hosted agent's run reads it, or one starts",
  })
  @ApiBody({ type: NewMessage })
  async send(
    @Param('id') id: string,
    @JsonBody(NewMessage, { strict: true }) { text }: NewMessage,
  ): Promise<SentMessage> {
    const { accountId, account, name } = await this.agents.require(id);
    await this.definitions.resetDelivery(id);
    await this.inbox.deliver({ accountId, agent: { id }, text });
    return { key: account, agent: name, agent_id: id, text };
  }

  private describe({ id, kind, from, about, text, file, state, createdAt }: InboxMessage): Message {
    const { redactor } = this.settings;
    return {
      id,
      kind,
      from: from ?? null,
      about: about === undefined ? null : redactor.hide(about),
      text: redactor.hide(text),
      file: file?.name ?? null,
      read: state === 'read',
      created_at: timeOf(createdAt),
    };
  }
}
