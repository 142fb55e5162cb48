import { Global, Module } from '@nestjs/common';
import { Keyring } from './keyring';
import { SameOrigin } from './same-origin';
import { SessionCookie } from './session-cookie';
import { SignIns } from './sign-ins';

const providers = [Keyring, SignIns, SessionCookie, SameOrigin];

@Global()
@Module({ providers, exports: providers })
export class AuthModule {}
