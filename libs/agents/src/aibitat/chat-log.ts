export interface Route {
  from: string;
  to: string;
}

export interface Chat extends Route {
  /** The message, the error's message, or `''` for an interrupt. */
  content: string;
  state: 'success' | 'interrupt' | 'error';
}

export const replyTo = ({ from, to }: Route): Route => ({ from: to, to: from });

/** Whether the keyword stands alone on the message's last line. */
export function endsWith(keyword: 'TERMINATE' | 'INTERRUPT', content: string): boolean {
  return content.trim().split('\n').at(-1)?.trim() === keyword;
}

/** Everything that has been said, and where the conversation has paused. */
export class ChatLog {
  readonly entries: Chat[] = [];

  add({ from, to }: Route, content: string, state: Chat['state']): Chat {
    const chat = { from, to, content, state };
    this.entries.push(chat);
    return chat;
  }

  /** Removes the last entry, if it is in this state. */
  takeBack(state: Chat['state']): Chat | undefined {
    return this.entries.at(-1)?.state === state ? this.entries.pop() : undefined;
  }

  /** The messages between two agents, in either direction. */
  between({ from, to }: Route): Chat[] {
    return this.involving(from).filter((chat) => (chat.from === from ? chat.to : chat.from) === to);
  }

  /** The messages from or to an agent or a channel. */
  involving(name: string): Chat[] {
    return this.entries.filter(
      ({ from, to, state }) => state === 'success' && (from === name || to === name),
    );
  }
}
