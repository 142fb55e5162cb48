import { type SignInCode, signInLink } from '@world/admin-api';
import { Settings } from '@world/config';
import { connect } from '../connect';

/** Alone on standard output, for `open $(world console)`. */
export async function printConsoleLink(): Promise<void> {
  const settings = new Settings(process.env);
  const gateway = connect('admin', settings);
  const { code, expires_in_seconds } = await gateway.request<SignInCode>('post', '/admin/session/codes', {
    body: {},
  });
  console.error(`This link signs one browser in, within ${expires_in_seconds / 60} minutes:`);
  // Inside a container, the address that reached the gateway is not the one that a browser needs.
  console.log(signInLink(settings.server.url ? gateway.url : settings.server.linkUrl, code));
}
