import { Address, Secret, Text } from '../setting.decorators';

export class TwitterSettings {
  @Secret('TWITTER_API_KEY') apiKey?: string;
  @Secret('TWITTER_API_SECRET') apiSecret?: string;
  @Secret('TWITTER_ACCESS_TOKEN') accessToken?: string;
  @Secret('TWITTER_ACCESS_SECRET') accessSecret?: string;
  @Address('TWITTER_BASE_URL') baseUrl?: string;
  @Address('TWITTER_PROXY_BASE_URL') proxyBaseUrl?: string;
  @Secret('TWITTER_PROXY_API_KEY') proxyApiKey?: string;
  @Text('TWITTER_USER_NAME') userName?: string;
}
