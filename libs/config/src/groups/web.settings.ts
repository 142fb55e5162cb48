import { Address, Integer, List, Secret } from '../setting.decorators';

export class WebSettings {
  @List('WEB_ALLOW_HOSTS', 'host or host:port', /^[^\s/]+$/) allowHosts: string[] = [];
  @Integer('WEB_TIMEOUT_SECONDS', 1, 100) timeoutSeconds = 20;
  @Integer('WEB_SUMMARY_SECONDS', 1, 600) summarySeconds = 45;
  @Integer('WEB_MAX_MEGABYTES', 1, 200) maxMegabytes = 10;
  @Secret('SERPER_API_KEY') serperApiKey?: string;
  @Address('SERPER_BASE_URL') serperBaseUrl?: string;
  @Address('SEARXNG_URL') searxngUrl?: string;
  @Secret('BROWSERLESS_TOKEN') browserlessToken?: string;
  @Address('BROWSERLESS_URL') browserlessUrl?: string;
}
