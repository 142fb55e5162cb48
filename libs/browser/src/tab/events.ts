import { oneLine } from '@world/common';

const MAX_EVENTS = 12;
const MAX_LENGTH = 600;
const MAX_HOSTS = 100;
const HOSTS_NAMED = 5;

/** What happened since the last view, as a few sentences. */
export class Events {
  private readonly sentences = new Set<string>();
  private readonly refusedHosts = new Set<string>();
  private firstRefusal = '';
  private hasMore = false;

  constructor(private readonly hide: (text: string) => string) {}

  add(sentence: string): void {
    // Hidden before it is cut, since half of a secret would not be recognised.
    if (this.sentences.size < MAX_EVENTS) this.sentences.add(oneLine(this.hide(sentence), MAX_LENGTH));
    else this.hasMore = true;
  }

  addRefusal(host: string, message: string): void {
    if (this.refusedHosts.size === 0) this.firstRefusal = message;
    if (this.refusedHosts.size < MAX_HOSTS) this.refusedHosts.add(host);
  }

  take(): string[] {
    const sentences = [...this.sentences];
    if (this.hasMore) sentences.push('More happened, which is not listed here.');
    if (this.refusedHosts.size > 0) sentences.push(this.sumUpRefusals());
    this.sentences.clear();
    this.refusedHosts.clear();
    this.hasMore = false;
    return sentences.map(this.hide);
  }

  private sumUpRefusals(): string {
    const hosts = [...this.refusedHosts];
    const named = hosts.slice(0, HOSTS_NAMED).join(', ') + (hosts.length > HOSTS_NAMED ? ' and others' : '');
    return `The page's requests to ${named} did not go through. ${this.firstRefusal}`;
  }
}
