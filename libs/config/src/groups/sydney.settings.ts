import { Text } from '../setting.decorators';

export class SydneySettings {
  @Text('SYDNEY_PERSONA_FILE') personaFile?: string;
}
