import { JPEG } from '../support/pictures';
import { Refusal, startJsonService } from './json-service';

const API_KEY = 'sk-images-secret';
const MODELS = ['gpt-image-2.6-flare', 'gpt-image-2.6-sunburst'];
const CHOICES = {
  size: ['auto', '1024x1024', '1536x1024', '1024x1536'],
  quality: ['auto', 'low', 'medium', 'high', 'xhigh', 'max'],
  output_format: ['png', 'jpeg', 'webp'],
  moderation: ['auto', 'low'],
};

function refuse(status, code, message) {
  throw new Refusal(status, { error: { message, type: 'invalid_request_error', param: null, code } });
}

/** OpenAI Images, with the scripting of `startJsonService`. It draws `JPEG`, and refuses anything "forbidden". */
export async function startFakeOpenAiImages() {
  const service = await startJsonService((request) => {
    const { authorization } = request.headers;
    if (authorization !== `Bearer ${API_KEY}`) {
      refuse(401, 'invalid_api_key', `Incorrect key: ${authorization}`);
    }
    const route = `${request.method} ${request.path}`;
    if (route === 'GET /v1/models') return { body: { data: MODELS.map((id) => ({ id })) } };
    if (route !== 'POST /v1/images/generations') refuse(404, null, 'Unknown request URL');

    const { model, prompt, ...rest } = request.json;
    if (!MODELS.includes(model)) refuse(404, 'model_not_found', `The model '${model}' does not exist.`);
    if (!prompt || prompt.length > 32_000) refuse(400, 'invalid_value', "Invalid 'prompt'.");
    for (const [field, value] of Object.entries(rest)) {
      if (!CHOICES[field]?.includes(value)) {
        refuse(400, 'unknown_parameter', `Unknown parameter: '${field}'.`);
      }
    }
    if (prompt.includes('forbidden')) refuse(400, 'moderation_blocked', 'Rejected by the safety system.');
    return {
      body: { created: 1, data: [{ b64_json: JPEG.toString('base64') }], usage: { total_tokens: 272 } },
    };
  });
  return { ...service, env: { OPENAI_API_KEY: API_KEY, OPENAI_BASE_URL: `${service.url}/v1` } };
}
