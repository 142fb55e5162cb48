import { Ajv, type ErrorObject } from 'ajv';
import type { FunctionCall, FunctionDefinition } from './providers/provider';

export interface FunctionContext {
  /** The agent that is calling. */
  agent: string;
  signal: AbortSignal;
  /** Counts model tokens that the function spent towards `maxTokens`. */
  countTokens: (tokens: number) => void;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the schema knows the arguments' shape
export interface FunctionConfig<Arguments = any> extends Partial<FunctionDefinition> {
  name: string;
  /** Gets arguments that fit `parameters`. A result that is not a string goes to the model as JSON. */
  handler(args: Arguments, context: FunctionContext): unknown;
}

const NO_PARAMETERS = { type: 'object', properties: {} };

/** The functions of one AIbitat. */
export class Functions {
  private readonly configs = new Map<string, FunctionConfig<unknown>>();
  // Schemas written for models use any draft, and keywords and formats of their own.
  private readonly ajv = new Ajv({
    allErrors: true,
    strict: false,
    validateSchema: false,
    validateFormats: false,
    addUsedSchema: false,
  });

  add(config: FunctionConfig<unknown>): void {
    this.configs.set(config.name, config);
  }

  /** The definitions of those of these functions that exist. */
  define(names: readonly string[]): FunctionDefinition[] {
    return [...this.configs.values()]
      .filter(({ name }) => names.includes(name))
      .map(({ name, description = '', parameters = NO_PARAMETERS }) => ({ name, description, parameters }));
  }

  /** Gives the handler's result, or tells the model what was wrong with its call. */
  async call(call: FunctionCall, allowed: readonly string[], context: FunctionContext): Promise<string> {
    const config = allowed.includes(call.name) ? this.configs.get(call.name) : undefined;
    if (!config) {
      const names = this.define(allowed).map(({ name }) => name);
      return `Error: there is no function "${call.name}". You have: ${names.join(', ') || 'none'}.`;
    }
    const args = call.arguments ?? {};
    const problems = this.problemsOf(args, config);
    if (problems.length > 0) {
      return `Error: invalid arguments, so ${call.name} did not run: ${problems.join('; ')}.`;
    }
    const result = await config.handler(args, context);
    return typeof result === 'string' ? result : (JSON.stringify(result) ?? 'Done.');
  }

  private problemsOf(args: unknown, { parameters = NO_PARAMETERS }: FunctionConfig<unknown>): string[] {
    if (typeof args !== 'object') return ['they must be one valid JSON object'];
    const validate = this.ajv.compile(parameters);
    return validate(args) ? [] : (validate.errors ?? []).map(describe);
  }
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.additionalProperty;
  const subject = instancePath.slice(1) || 'the object';
  return `${subject} ${message}${detail ? ` (${JSON.stringify(detail)})` : ''}`;
}
