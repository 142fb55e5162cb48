import { StartupError, type StorageSettings } from '@world/config';
import { Kysely, sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { AccountRepository } from './accounts/account.repository';
import { BudgetRepository } from './accounts/budget.repository';
import { AgentRepository } from './agents/agent.repository';
import { HostedAgentRepository } from './agents/hosted-agent.repository';
import { AuditRepository } from './audit/audit.repository';
import { BlobRepository } from './blobs/blob.repository';
import { BrowserProfileRepository } from './browser/browser-profile.repository';
import { currentAccount } from './current-account';
import { causesOf, type Database, type Dialect } from './database';
import { openPostgres } from './dialects/postgres';
import { openSqlite } from './dialects/sqlite';
import { EnvironmentRepository } from './environments/environment.repository';
import { ImageRepository } from './images/image.repository';
import { ChainRepository } from './inbox/chain.repository';
import { MessageRepository } from './inbox/message.repository';
import { PlanRepository } from './inbox/plan.repository';
import { AttemptRepository } from './jobs/attempt.repository';
import { JobRepository } from './jobs/job.repository';
import { NoticeRepository } from './jobs/notice.repository';
import { SuspendedJobRepository } from './jobs/suspended-job.repository';
import { migrate } from './migrate';
import { NoteRepository } from './notes/note.repository';
import { reindexStaleNotes } from './notes/stale-notes';
import { OperatorRepository } from './operators/operator.repository';
import { WebhookRepository } from './webhooks/webhook.repository';
import { AgentDataRepository } from './agents/agent-data.repository';
import { AgentDeletionRepository } from './agents/agent-deletion.repository';
import { OverviewRepository } from './overview/overview.repository';
import { PageCopyRepository } from './pages/page-copy.repository';
import { PinRepository } from './pins/pin.repository';
import { RunRepository } from './runs/run.repository';
import type { Schema } from './schema';
import { CapRepository } from './spending/cap.repository';
import { ReservationRepository } from './spending/reservation.repository';
import { UsageRepository } from './spending/usage.repository';
import { StorageRepository } from './storage/storage.repository';
import { TimerRepository } from './timers/timer.repository';
import { DraftRepository } from './twitter/draft.repository';
import { MemberRepository } from './twitter/member.repository';
import { MentionRepository } from './twitter/mention.repository';
import { PostRepository } from './twitter/post.repository';
import { SentPostRepository } from './twitter/sent-post.repository';
import { VariableRepository } from './variables/variable.repository';

type Location = Pick<StorageSettings, 'dataDir' | 'databaseUrl' | 'inMemory'>;

/** Well within a health check's time limit. The notes that are left are indexed when their agent searches. */
const REINDEX_AT_START_MS = 10_000;

/** SQLite waits for a lock by blocking the thread, so a second opening in this process would keep the first from ending. */
const oneAtATime = pLimit(1);

/** Everything that must outlive a process or an emptied Redis, in SQLite or PostgreSQL. */
export class Store {
  readonly accounts: AccountRepository;
  readonly agents: AgentRepository;
  readonly hostedAgents: HostedAgentRepository;
  readonly budgets: BudgetRepository;
  readonly caps: CapRepository;
  readonly reservations: ReservationRepository;
  readonly usage: UsageRepository;
  readonly storage: StorageRepository;
  readonly audit: AuditRepository;
  readonly jobs: JobRepository;
  readonly notices: NoticeRepository;
  readonly suspendedJobs: SuspendedJobRepository;
  readonly messages: MessageRepository;
  readonly chains: ChainRepository;
  readonly plans: PlanRepository;
  readonly attempts: AttemptRepository;
  readonly environments: EnvironmentRepository;
  readonly variables: VariableRepository;
  readonly notes: NoteRepository;
  readonly images: ImageRepository;
  readonly blobs: BlobRepository;
  readonly pageCopies: PageCopyRepository;
  readonly browserProfiles: BrowserProfileRepository;
  readonly pins: PinRepository;
  readonly timers: TimerRepository;
  readonly runs: RunRepository;
  readonly operators: OperatorRepository;
  readonly webhooks: WebhookRepository;
  readonly agentData: AgentDataRepository;
  readonly agentDeletions: AgentDeletionRepository;
  readonly overview: OverviewRepository;
  readonly drafts: DraftRepository;
  readonly sentPosts: SentPostRepository;
  readonly timeline: { members: MemberRepository; mentions: MentionRepository; posts: PostRepository };

  private constructor(
    private readonly db: Database,
    readonly dialect: Dialect,
    /** Tells this database from any other. */
    readonly installationId: string,
  ) {
    this.accounts = new AccountRepository(db, dialect);
    this.agents = new AgentRepository(db, dialect);
    this.hostedAgents = new HostedAgentRepository(db, dialect);
    this.budgets = new BudgetRepository(db, dialect);
    this.caps = new CapRepository(db);
    this.reservations = new ReservationRepository(db, dialect);
    this.usage = new UsageRepository(db);
    this.storage = new StorageRepository(db);
    this.audit = new AuditRepository(db, dialect);
    this.jobs = new JobRepository(db, dialect);
    this.notices = new NoticeRepository(db);
    this.suspendedJobs = new SuspendedJobRepository(db);
    this.messages = new MessageRepository(db, dialect);
    this.chains = new ChainRepository(db);
    this.plans = new PlanRepository(db, dialect);
    this.attempts = new AttemptRepository(db, dialect);
    this.environments = new EnvironmentRepository(db);
    this.variables = new VariableRepository(db);
    this.notes = new NoteRepository(db, dialect);
    this.images = new ImageRepository(db);
    this.blobs = new BlobRepository(db);
    this.pageCopies = new PageCopyRepository(db);
    this.browserProfiles = new BrowserProfileRepository(db);
    this.pins = new PinRepository(db);
    this.timers = new TimerRepository(db, dialect);
    this.runs = new RunRepository(db, dialect);
    this.operators = new OperatorRepository(db, dialect);
    this.webhooks = new WebhookRepository(db, dialect);
    this.overview = new OverviewRepository(db, dialect);
    this.agentData = new AgentDataRepository(db);
    this.agentDeletions = new AgentDeletionRepository(db, dialect);
    this.drafts = new DraftRepository(db);
    this.sentPosts = new SentPostRepository(db);
    this.timeline = {
      members: new MemberRepository(db, dialect),
      mentions: new MentionRepository(db, dialect),
      posts: new PostRepository(db, dialect),
    };
  }

  static open(location: Location): Promise<Store> {
    return oneAtATime(() => Store.connect(location));
  }

  private static async connect({ dataDir, databaseUrl, inMemory }: Location): Promise<Store> {
    try {
      const db = databaseUrl
        ? await connectToPostgres(databaseUrl)
        : await connectToSqlite(inMemory ? undefined : dataDir);
      const dialect = databaseUrl ? 'postgres' : 'sqlite';
      await reindexStaleNotes(db, dialect, { until: Date.now() + REINDEX_AT_START_MS });
      return new Store(db, dialect, await identify(db));
    } catch (cause) {
      const place = databaseUrl ? 'at DATABASE_URL' : 'in WORLD_DATA_DIR';
      throw new StartupError(`Cannot open the database ${place}: ${causesOf(cause)}`, { cause });
    }
  }

  /** Counts the work's queries as this key's, so that connections are shared fairly. SQLite has none to share. */
  onBehalfOf<Result>(accountId: string, work: () => Result): Result {
    return this.dialect === 'postgres' ? currentAccount.run(accountId, work) : work();
  }

  async ping(): Promise<void> {
    await sql`select 1`.execute(this.db);
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}

async function connectToSqlite(dataDir?: string): Promise<Database> {
  const db = new Kysely<Schema>({ dialect: await openSqlite(dataDir) });
  await migrate(db, 'sqlite');
  return db;
}

async function connectToPostgres(url: string): Promise<Database> {
  const migrating = new Kysely<Schema>({ dialect: openPostgres(url, { purpose: 'migrating' }) });
  await migrate(migrating, 'postgres').finally(() => migrating.destroy());
  const currentUser = () => currentAccount.getStore();
  return new Kysely<Schema>({ dialect: openPostgres(url, { purpose: 'usual', currentUser }) });
}

async function identify(db: Database): Promise<string> {
  await db
    .insertInto('installation')
    .values({ name: 'id', value: randomUUID() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const row = await db
    .selectFrom('installation')
    .select('value')
    .where('name', '=', 'id')
    .executeTakeFirstOrThrow();
  return row.value;
}
