import { Address, Integer, Text } from '../setting.decorators';

export class StorageSettings {
  @Text('WORLD_DATA_DIR') dataDir = './.world';
  @Address('DATABASE_URL', ['postgres', 'postgresql']) databaseUrl?: string;
  @Integer('WORLD_AUDIT_DAYS', 1, 36_500) auditDays = 30;
}
