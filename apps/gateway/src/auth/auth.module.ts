import { Global, Module } from '@nestjs/common';
import { BoardGuard } from './board.guard';
import { Keyring } from './keyring';
import { SameOrigin } from './same-origin';
import { SessionCookie } from './session-cookie';
import { SignIns } from './sign-ins';

const providers = [Keyring, SignIns, SessionCookie, SameOrigin, BoardGuard];

@Global()
@Module({ providers, exports: providers })
export class AuthModule {}
