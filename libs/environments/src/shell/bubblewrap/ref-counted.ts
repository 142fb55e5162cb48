/** Resources that concurrent commands share. Each is closed when its last user leaves. */
export class RefCounted<Resource> {
  private readonly entries = new Map<string, { resource: Promise<Resource>; users: number }>();

  constructor(private readonly close: (resource: Resource) => void | Promise<void>) {}

  /** Only the first user's `open` is called. Call `leave` afterwards, even if this fails. */
  join(name: string, open: () => Promise<Resource>): Promise<Resource> {
    const entry = this.entries.get(name) ?? { resource: open(), users: 0 };
    this.entries.set(name, entry);
    entry.users++;
    return entry.resource;
  }

  async leave(name: string): Promise<void> {
    const entry = this.entries.get(name)!;
    if (--entry.users > 0) return;
    this.entries.delete(name);
    await entry.resource.then(this.close, () => {});
  }
}
