import { Global, Module } from '@nestjs/common';
import { AdminGuard } from './admin.guard';
import { Keyring } from './keyring';

@Global()
@Module({ providers: [Keyring, AdminGuard], exports: [Keyring, AdminGuard] })
export class AuthModule {}
