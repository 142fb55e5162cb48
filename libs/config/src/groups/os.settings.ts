import { Choice, List, Text } from '../setting.decorators';

const PREPROCESSORS = ['off', 'rules', 'llm'] as const;

export class OsSettings {
  /** `llm` acts as `rules` while no worker has a model for it. */
  @Choice('PREPROCESSOR', PREPROCESSORS) preprocessor: (typeof PREPROCESSORS)[number] = 'llm';
  /** Unset: `./plugins`, if it exists. */
  @List('WORLD_PLUGINS', 'files, folders and packages') plugins?: string[];
  @Text('WORLD_MCP_CONFIG') mcpConfig?: string;
  /** Unset: all of them. */
  @List('WORLD_WIDGETS', 'widget names') widgets?: string[];
  @Text('WORLD_MOTD') messageOfTheDay?: string;
}
