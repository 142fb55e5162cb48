import { Address, Secret, Text } from '../setting.decorators';

export class MemeSettings {
  @Secret('GLIF_API_KEY') glifApiKey?: string;
  @Address('GLIF_BASE_URL') glifBaseUrl?: string;
  @Text('GLIF_WORKFLOW_ID') glifWorkflowId?: string;
}
