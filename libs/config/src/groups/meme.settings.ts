import { Address, Choice, Decimal, Integer, Secret, Text } from '../setting.decorators';

const QUALITIES = ['auto', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

export class MemeSettings {
  @Secret('GLIF_API_KEY') glifApiKey?: string;
  /** Each of Glif's two APIs has a default of its own. */
  @Address('GLIF_BASE_URL') glifBaseUrl?: string;
  @Text('GLIF_WORKFLOW_ID') glifWorkflowId?: string;
  @Text('MEME_IMAGE_MODEL') imageModel = 'gpt-image-2.6-flare';
  @Choice('MEME_IMAGE_QUALITY', QUALITIES) imageQuality: (typeof QUALITIES)[number] = 'medium';
  /** How long a picture from OpenAI Images is kept and served. */
  @Decimal('MEME_KEEP_HOURS', 0.0001, 87_600) keepHours = 168;
  @Integer('MEME_TIMEOUT_SECONDS', 1, 3600) timeoutSeconds = 600;
}
