import { plainFileName } from '@world/common';
import type { BlobRef, MessageContent, Store } from '@world/store';
import { jsonLines, type TarEntry, textEntry } from '@world/workspace';
import { README } from './export-readme';
import * as records from './export-records';
import type { FoundAgent } from '../find-agent';

type Entries = AsyncGenerator<TarEntry>;

/** The files of an export that come from the database. */
export class StoredEntries {
  private readonly data: Store['agentData'];

  constructor(
    private readonly store: Store,
    private readonly agent: FoundAgent,
  ) {
    this.data = store.agentData;
  }

  async *all(): Entries {
    const { data, agent } = this;
    const [hosted] = await this.store.hostedAgents.find([agent.id]);
    yield textEntry('README.md', README);
    yield jsonEntry('agent', records.agent(agent, await data.rulesOf(agent.id), hosted));
    yield* list('notes', data.rows('notes', agent.id), records.note);
    yield* list('variables', data.rows('variables', agent.id), records.variable);
    yield* list('jobs', data.rows('jobs', agent.id), records.job);
    yield* this.runs();
    yield* this.inbox();
    yield* this.posts();
    yield* this.publishedFiles();
    for await (const profile of data.rows('browser_profiles', agent.id)) {
      yield jsonEntry('browser', records.browser(profile));
    }
  }

  private async *runs(): Entries {
    for await (const run of this.data.rows('runs', this.agent.id)) {
      const began = new Date(run.created_at).toISOString().replaceAll(':', '').slice(0, 17);
      const folder = `runs/${began}-${run.id}`;
      yield jsonEntry(`${folder}/run`, records.run(run));
      yield* list(`${folder}/steps`, this.data.steps(run.id), records.step);
    }
  }

  private async *inbox(): Entries {
    const messages = () => this.data.rows('inbox_messages', this.agent.id);
    const saved = new Map<number, string>();
    for await (const { id, content } of messages()) {
      const { file } = JSON.parse(content) as MessageContent;
      if (!file || !(await this.store.blobs.has(file))) continue;
      saved.set(id, pathOf(`inbox/files/${id}`, file.name));
      yield this.blobEntry(saved.get(id)!, file);
    }
    yield* list('inbox/messages', messages(), (row) => records.message(row, saved.get(row.id)));
    yield* list('inbox/plans', this.data.rows('inbox_plans', this.agent.id), records.plan);
  }

  private async *posts(): Entries {
    const { data, agent } = this;
    yield* list('posts/drafts', data.rows('drafts', agent.id), records.draft);
    for await (const { id, handle: author } of data.rows('timeline_members', agent.id)) {
      yield* list('posts/posts', data.posts(id), (row) => records.post(row, author));
      yield* list('posts/likes', data.likes(id), ({ post_id }) => ({ post_id }));
      yield* list('posts/following', data.followed(id), ({ handle }) => ({ handle }));
    }
  }

  private async *publishedFiles(): Entries {
    for await (const { name, bytes } of this.data.rows('images', this.agent.id)) {
      yield { name: `images/${name}`, size: bytes.length, bytes: [bytes] };
    }
    let count = 0;
    for await (const blob of this.data.rows('blobs', this.agent.id)) {
      // Numbered, since a link's id is the secret that opens it.
      if (blob.shared_as && blob.expires_at > Date.now()) {
        yield this.blobEntry(pathOf(`shared/${++count}`, blob.shared_as), blob);
      }
    }
  }

  private blobEntry(name: string, blob: BlobRef): TarEntry {
    return { name, size: blob.size, bytes: this.store.blobs.read(blob) };
  }
}

function list<Row>(name: string, rows: AsyncIterable<Row>, describe: (row: Row) => object) {
  async function* described() {
    for await (const row of rows) yield describe(row);
  }
  return jsonLines(name, described());
}

const jsonEntry = (name: string, value: object) =>
  textEntry(`${name}.json`, `${JSON.stringify(value, null, 2)}\n`);

/** An agent chose the name, which stays as it is unless it could lead out of the folder or is too long for a disk. */
function pathOf(folder: string, name: string): string {
  const isFit = !/^\.*$|[/\\\p{Cc}]/u.test(name) && Buffer.byteLength(name) <= 255;
  return `${folder}/${isFit ? name : plainFileName(name) || 'file'}`;
}
