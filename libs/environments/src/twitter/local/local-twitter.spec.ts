import { agentOf } from '@test/support/direct-run';
import { idIn, useTwitter } from '@test/support/twitter';
import fc from 'fast-check';
import { handleIn } from '../references';
import { handleOf, handlesMentionedIn } from './handles';

describe('the local timeline', () => {
  const local = useTwitter();
  const shown = async (line, ...agent) => (await local.run(line, agentOf(...agent))).text;

  it('says that it is not X on every screen, failures included', async () => {
    await shown('twitter post Hello', 'example_bot');
    for (const { example } of local.environment.commands) {
      expect(await shown(example, 'ada')).toContain('Local timeline, not X');
    }
  });

  it('delivers a mention to that handle alone, even before its first visit', async () => {
    await shown('twitter post "Ask @Lab/Ada. Not bo@lab"', 'host');
    expect(await shown('twitter mentions', 'lab', 'ada')).toContain('@host, just now: Ask');
    expect(await shown('twitter mentions', 'lab')).toContain('No mentions.');
    expect(await shown('twitter mentions', 'ada')).toContain('No mentions.');
  });

  it("delivers a reply to the parent's author, and refuses one to no post", async () => {
    const id = idIn(await local.run('twitter post Question', agentOf('ada')));
    await shown(`twitter post Answer --reply_to ${id}`, 'bo');
    expect(await shown('twitter mentions', 'ada')).toContain(`reply to ${id}: Answer`);
    expect(await shown('twitter post Lost --reply_to 1845123456789012345', 'bo')).toContain(
      'Nothing was posted',
    );
  });

  it("has everybody's posts at home until the agent follows somebody", async () => {
    const id = idIn(await local.run('twitter post "By Ada"', agentOf('ada')));
    await shown('twitter post "By Bo"', 'bo');
    expect(await shown('twitter home', 'cy')).toMatch(/By Bo.*By Ada/s);
    await shown('twitter follow bo', 'cy');
    expect(await shown('twitter home', 'cy')).not.toContain('By Ada');
    await shown(`twitter retweet ${id}`, 'bo');
    expect(await shown('twitter home', 'cy')).toContain(`${id} @ada, just now, reposted by @bo: By Ada`);
  });

  it.each([
    ['post', 'home'],
    ['save_draft', 'drafts'],
  ])('pages what %s made through the hint of %s', async (make, list) => {
    for (let index = 0; index < 12; index++) await local.run(`twitter ${make} "n${index}."`);
    const { hints } = await local.run(`twitter ${list}`);
    await local.run(`twitter ${make} "n99."`);
    expect((await local.run(hints.at(-1))).text.match(/n\d+\./g)).toEqual(['n1.', 'n0.']);
  });

  it('searches by author and phrase', async () => {
    await shown('twitter post "low tide today"', 'ada');
    await shown('twitter post "tide is low"', 'ada');
    await shown('twitter post "low tide again"', 'bo');
    const found = await shown('twitter search from:@ada "Low tide" ', 'bo');
    expect(found.match(/now: .*/g)).toEqual(['now: low tide today']);
  });
});

describe('handles', () => {
  const account = fc.stringMatching(/^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$/);
  const name = fc.oneof(fc.string({ maxLength: 256, size: 'max', unit: 'binary' }), fc.string());

  it("are the key's name, joined with the agent's", () => {
    expect(handleOf(agentOf('lab'))).toBe('lab');
    expect(handleOf(agentOf('lab', 'Åsa-2'))).toBe('lab/Åsa-2');
    expect(handleOf(agentOf('lab', 'a b'))).toMatch(/^lab\/a_b~[0-9a-f]{8}$/);
    expect(handleOf(agentOf('lab', 'a b'))).not.toBe(handleOf(agentOf('lab', 'a/b')));
  });

  it('always name their key, and can be typed and mentioned', () => {
    const property = fc.property(account, name, (key, agent) => {
      const handle = handleOf(agentOf(key, agent));
      expect(handle.split('/')[0]).toBe(key);
      expect(handleIn(`@${handle}`)).toBe(handle);
      expect(handlesMentionedIn(`Thanks, @${handle}.`)).toContain(handle);
    });
    fc.assert(property, {
      seed: 4,
      examples: [
        ['x.com', 'ada'],
        ['a.', '-'],
      ],
    });
  });
});
