import { Address, Decimal, Integer, Text } from '../setting.decorators';

export class StorageSettings {
  @Text('WORLD_DATA_DIR') dataDir = './.world';
  @Address('DATABASE_URL', ['postgres', 'postgresql']) databaseUrl?: string;
  @Integer('WORLD_AUDIT_DAYS', 1, 36_500) auditDays = 30;
  @Integer('WORLD_RUN_DAYS', 1, 36_500) runDays = 30;
  /** What one key may keep in the database. */
  @Decimal('WORLD_STORAGE_MB', 0.01, 1_000_000_000) limitMb = 1024;
  /** SQLite with no file. Set by `world-interface/testing`, never by a variable. */
  inMemory?: boolean;
}
