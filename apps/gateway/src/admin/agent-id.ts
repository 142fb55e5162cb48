import { ApiError } from '../http/api-error';

/** An id from a path is checked before it is looked up, since PostgreSQL refuses NUL. */
export const isAgentId = (text: string) => /^\w{1,64}$/.test(text);

export const agentNotFound = (id: string) =>
  new ApiError(404, 'agent_not_found', `There is no agent with the id ${id}.`);
