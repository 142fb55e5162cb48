import { Address, Integer, Secret, Text } from '../setting.decorators';

export interface XCredentials {
  apiKey: string;
  apiSecret: string;
  accessToken: string;
  accessSecret: string;
}

export interface XProxyAccount {
  baseUrl: string;
  apiKey: string;
  userName: string;
}

export class TwitterSettings {
  @Secret('TWITTER_API_KEY') apiKey?: string;
  @Secret('TWITTER_API_SECRET') apiSecret?: string;
  @Secret('TWITTER_ACCESS_TOKEN') accessToken?: string;
  @Secret('TWITTER_ACCESS_SECRET') accessSecret?: string;
  @Address('TWITTER_BASE_URL') baseUrl = 'https://api.x.com';
  @Address('TWITTER_PROXY_BASE_URL') proxyBaseUrl?: string;
  @Secret('TWITTER_PROXY_API_KEY') proxyApiKey?: string;
  @Text('TWITTER_USER_NAME') userName?: string;
  /** For each request to X or x-proxy, and for fetching a picture. */
  @Integer('TWITTER_TIMEOUT_SECONDS', 1, 600) timeoutSeconds = 30;

  get credentials(): XCredentials | undefined {
    const { apiKey, apiSecret, accessToken, accessSecret } = this;
    if (!apiKey || !apiSecret || !accessToken || !accessSecret) return undefined;
    return { apiKey, apiSecret, accessToken, accessSecret };
  }

  get proxy(): XProxyAccount | undefined {
    const { proxyBaseUrl, proxyApiKey, userName } = this;
    if (!proxyBaseUrl || !proxyApiKey || !userName) return undefined;
    return { baseUrl: proxyBaseUrl, apiKey: proxyApiKey, userName: userName.replace(/^@/, '') };
  }

  /**
   * Reports credentials that are only partly set. Falling back to the local timeline would make posts seem to go
   * out.
   */
  problems(): string[] {
    const x = {
      TWITTER_API_KEY: this.apiKey,
      TWITTER_API_SECRET: this.apiSecret,
      TWITTER_ACCESS_TOKEN: this.accessToken,
      TWITTER_ACCESS_SECRET: this.accessSecret,
    };
    const proxy = {
      TWITTER_PROXY_BASE_URL: this.proxyBaseUrl,
      TWITTER_PROXY_API_KEY: this.proxyApiKey,
      TWITTER_USER_NAME: this.userName,
    };
    const meansX = Object.values(x).some(Boolean);
    // Beside X's keys, the account's name alone does not ask for a proxy.
    const meansProxy = this.proxyBaseUrl || this.proxyApiKey || (this.userName && !meansX);
    return [...(meansX ? missingFrom(x) : []), ...(meansProxy ? missingFrom(proxy) : [])];
  }
}

function missingFrom(group: Record<string, string | undefined>): string[] {
  const names = Object.keys(group);
  const given = names.find((name) => group[name]);
  return names.filter((name) => !group[name]).map((name) => `${name} is required when ${given} is set.`);
}
