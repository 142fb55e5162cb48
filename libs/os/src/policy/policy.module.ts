import { Module } from '@nestjs/common';
import { AccountsService } from './accounts.service';
import { AgentsService } from './agents.service';
import { KeyPolicy } from './key-policy';
import { StorageQuota } from './storage-quota';

const providers = [AccountsService, AgentsService, KeyPolicy, StorageQuota];

@Module({ providers, exports: providers })
export class PolicyModule {}
