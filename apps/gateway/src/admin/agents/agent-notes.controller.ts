import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { Note, Page } from '@world/admin-api';
import { Settings } from '@world/config';
import { Store } from '@world/store';
import { ForAdmins } from '../../auth/key.decorators';
import { validated } from '../../http/json-body';
import { AgentsAdminService } from './agents-admin.service';
import { NotesQuery } from './agents.dto';
import { numberedPageOf } from '../numbered-page';
import { timeOf } from '../times';

@Controller('admin/agents/:id/notes')
@ForAdmins()
export class AgentNotesController {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly agents: AgentsAdminService,
  ) {}

  @Get()
  @ApiOperation({ summary: "List or search an agent's notes, newest first" })
  async list(@Param('id') agentId: string, @Query() query: NotesQuery): Promise<Page<Note>> {
    const { search, ...page } = validated(NotesQuery, query, true);
    await this.agents.require(agentId);
    return numberedPageOf(page, async ({ after, limit }) => {
      const notes = await this.store.notes.list(agentId, { filter: search, before: after, limit });
      return notes.map(({ id, text, createdAt }) => ({
        id,
        text: this.settings.redactor.hide(text),
        created_at: timeOf(createdAt),
      }));
    });
  }
}
