import { transcriptOf } from './transcript';

it('keeps a short conversation whole', () => {
  expect(transcriptOf(['User: a', 'Assistant: b'])).toBe('User: a\n\nAssistant: b');
});

it('keeps the newest messages, and both ends of one that does not fit, and says what is left out', () => {
  const transcript = transcriptOf(['one', 'two', `start${'😀'.repeat(50_000)}end`, 'newest']);
  expect(transcript).toMatch(
    /^\[2 earlier messages are left out\.\]\n\nstart😀+\n\[\d+ characters are left out\.\]\n😀+end\n\nnewest$/u,
  );
  expect(transcript.length).toBeLessThan(48_200);
});
