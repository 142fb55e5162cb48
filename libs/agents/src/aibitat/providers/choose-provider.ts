import { roleModel, vendorModel } from '../../shared/defaults';
import type { ProviderConfig } from '../config';
import { ChatModelProvider } from './built-in';
import type { Completer } from './provider';

/** An agent's or a channel's own provider and model, completed by the AIbitat's. */
export function chooseProvider(own: ProviderConfig, shared: ProviderConfig): Completer {
  const provider = own.provider ?? shared.provider;
  if (typeof provider === 'object') return provider;
  // One vendor's model name means nothing to another.
  const isSameVendor = (provider ?? 'openai') === (shared.provider ?? 'openai');
  const model = own.model ?? (isSameVendor ? shared.model : undefined);
  return new ChatModelProvider(provider ? vendorModel(provider, { model }) : roleModel('AGENT', model));
}
