import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY } from '../support/world';
import { fetchJson } from './client';
import { Random } from './random';
import { poll } from './settle';

const LOOK_AGAIN_MS = 700;
const REJECTED_SHARE = 0.2;

/** Decides on held commands and reads runs, through whichever gateway answers. */
export class Operator {
  constructor(balancer) {
    this.balancer = balancer;
  }

  /** Until the signal aborts. A decision that a fault swallows is made again at the next look. */
  async decideAll(seed, signal) {
    while (!signal.aborted) {
      const held = (await fetchJson(this.balancer, ADMIN_KEY, '/admin/approvals'))?.data ?? [];
      for (const { id } of held) {
        const decision = new Random(`${seed}/${id}`).chance(REJECTED_SHARE) ? 'reject' : 'approve';
        void fetchJson(this.balancer, ADMIN_KEY, `/admin/approvals/${id}/${decision}`, 'POST');
      }
      await sleep(LOOK_AGAIN_MS);
    }
  }

  async runs(signal) {
    const runs = [];
    for (let page; !page || page.has_more; runs.push(...page.data)) {
      page = await this.#read(`/admin/runs?limit=1000${page ? `&after=${runs.at(-1).id}` : ''}`, signal);
    }
    return runs;
  }

  run(id, signal) {
    return this.#read(`/admin/runs/${id}`, signal);
  }

  async #read(path, signal) {
    const body = await poll(() => fetchJson(this.balancer, ADMIN_KEY, path), signal);
    if (!body) throw new Error(`${path} gets no answer, though all has healed.`);
    return body;
  }
}
