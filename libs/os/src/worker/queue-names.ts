import { Injectable } from '@nestjs/common';
import { CatalogueService } from '../catalogue';
import { Timers } from '../timers';

/** The queues that jobs may be on, whichever worker takes them. */
@Injectable()
export class QueueNames {
  constructor(
    private readonly catalogues: CatalogueService,
    private readonly timers: Timers,
  ) {}

  async list(): Promise<string[]> {
    return [...(await this.catalogues.current()).queues, ...this.timers.queues];
  }
}
