export * from './account';
export * from './accounts.service';
export * from './agents.service';
export * from './key-policy';
export * from './pattern';
export * from './policy.module';
export * from './refusal';
export * from './storage-quota';
