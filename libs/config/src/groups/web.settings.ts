import { Address, List, Secret } from '../setting.decorators';

export class WebSettings {
  @List('WEB_ALLOW_HOSTS', 'host or host:port', /^[^\s/]+$/) allowHosts: string[] = [];
  @Secret('SERPER_API_KEY') serperApiKey?: string;
  @Address('SERPER_BASE_URL') serperBaseUrl?: string;
  @Address('SEARXNG_URL') searxngUrl?: string;
  @Secret('BROWSERLESS_TOKEN') browserlessToken?: string;
  @Address('BROWSERLESS_URL') browserlessUrl?: string;
}
