import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { hasRole, type Identity, type Note, type Page } from '@world/admin-api';
import { Settings } from '@world/config';
import { Store } from '@world/store';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator } from '../../auth/operator.decorators';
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
  async list(
    @Param('id') agentId: string,
    @Query() query: NotesQuery,
    @CurrentOperator() { role }: Identity,
  ): Promise<Page<Note>> {
    const { search, ...page } = validated(NotesQuery, query, true);
    await this.agents.require(agentId);
    // Only an admin's search finds notes with secrets. Others could learn a secret letter by letter from which
    // searches match.
    const skipsSecrets = !!search && !hasRole(role, 'admin');
    return numberedPageOf(page, async ({ after: before, limit }) => {
      const shown: Note[] = [];
      for (;;) {
        const notes = await this.store.notes.list(agentId, { filter: search, before, limit });
        for (const { id, text: whole, createdAt } of notes) {
          const text = this.settings.redactor.hide(whole);
          if (text === whole || !skipsSecrets) shown.push({ id, text, created_at: timeOf(createdAt) });
        }
        if (notes.length < limit || shown.length >= limit) return shown;
        before = notes.at(-1)!.id;
      }
    });
  }
}
