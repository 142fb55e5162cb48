import type { Command, OsContext } from '@world/sdk';
import { saveDownloads } from './downloads';
import { explain, lossNotice } from './failures';
import type { TabPool } from './tab-pool';

export function tabCommands(tabs: TabPool): Command[] {
  return [
    {
      name: 'screenshot',
      synonyms: ['capture', 'take_screenshot'],
      summary: 'Save a picture of the page in your workspace',
      details: 'It is a PNG. With no path, it is screenshot.png, or the next free name after that.',
      text: { name: 'path', kind: 'word', optional: true },
      example: 'browser screenshot receipt.png',
      effect: 'write',
      async run({ text }, context: OsContext) {
        const picture = await tabs.use(context, {}, (tab) => tab.screenshot(context.signal)).catch(explain);
        const isNamed = text !== '' && !text.endsWith('/');
        return context.files.write(isNamed ? text : `${text}screenshot.png`, [picture], { keep: !isNamed });
      },
    },
    {
      name: 'save',
      summary: 'Move waiting downloads into your workspace',
      details:
        'An action saves its downloads by itself, in downloads/. This is for one that came with browser open, or later.',
      example: 'browser save',
      effect: 'write',
      async run(_input, context: OsContext) {
        const lines = await tabs.use(context, {}, (tab) => saveDownloads(tab, context.files));
        return lines.join('\n') || 'No download is waiting.';
      },
    },
    {
      name: 'close',
      synonyms: ['quit', 'exit'],
      summary: 'Close your tab',
      flags: {
        forget: { summary: 'Also delete your cookies, which signs you out of every site', type: 'boolean' },
      },
      example: 'browser close',
      effect: 'write',
      freesStorage: true,
      async run({ flags }, { agent, files }: OsContext) {
        const forget = flags.forget === 'true';
        const { value: saved, loss } = await tabs.close(agent.id, forget, (tab) => saveDownloads(tab, files));
        const cookies = forget ? 'deleted' : 'kept';
        if (loss) return lossNotice(loss, cookies);
        const ending = `${saved ? 'Closed your tab.' : 'You had no tab open.'} Your cookies are ${cookies}.`;
        return [...(saved ?? []), ending].join('\n');
      },
    },
  ];
}
