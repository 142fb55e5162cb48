import { Settings } from '../settings';

const choiceOf = (role, variables) => new Settings(variables).models.forRole(role);
const OPENAI = { OPENAI_API_KEY: 'openai-key' };
const BOTH = { ...OPENAI, ANTHROPIC_API_KEY: 'claude-key' };
const OTHER = 'https://models.example/v1';

describe('the model of a role', () => {
  it.each([
    ['exo', {}],
    ['sydney', { ANTHROPIC_API_KEY: 'claude-key' }],
    ['agent', { ...OPENAI, AGENT_PROVIDER: 'perplexity' }],
  ])('is none for %s with %j', (role, variables) => {
    expect(choiceOf(role, variables)).toBeUndefined();
  });

  it.each([
    ['exo', OPENAI, { provider: 'openai', apiKey: 'openai-key', names: { apiKey: 'OPENAI_API_KEY' } }],
    [
      'exo',
      { ...BOTH, OPENAI_MODEL: 'gpt' },
      { provider: 'anthropic', apiKey: 'claude-key', model: undefined },
    ],
    ['exo', { ...BOTH, EXO_PROVIDER: 'OpenAI' }, { provider: 'openai', apiKey: 'openai-key' }],
    ['exo', { ...BOTH, EXO_BASE_URL: OTHER }, { provider: 'openai', apiKey: undefined }],
    ['summary', { OPENAI_BASE_URL: OTHER }, { baseUrl: OTHER, apiKey: undefined }],
    ['summary', { ...OPENAI, SUMMARY_MODEL: 'm' }, { model: 'm', names: { model: 'SUMMARY_MODEL' } }],
    [
      'sydney',
      { ...OPENAI, SYDNEY_BASE_URL: OTHER },
      { apiKey: undefined, names: { apiKey: 'SYDNEY_API_KEY' } },
    ],
    ['sydney', { ...OPENAI, SYDNEY_BASE_URL: 'https://api.openai.com/v1' }, { apiKey: 'openai-key' }],
    [
      'agent',
      { ...OPENAI, AGENT_TEMPERATURE: '0', MODEL_TIMEOUT_SECONDS: '5' },
      { temperature: 0, timeoutSeconds: 5 },
    ],
  ])('for %s with %j is %j', (role, variables, expected) => {
    expect(choiceOf(role, variables)).toMatchObject(expected);
  });
});
