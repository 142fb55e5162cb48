import { Controller, Delete, Get, HttpCode, Post, Req, Res } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Identity, SignInCode } from '@world/admin-api';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { requireBearer } from '../../auth/credentials';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator, Requires } from '../../auth/operator.decorators';
import { SameOrigin } from '../../auth/same-origin';
import { SessionCookie } from '../../auth/session-cookie';
import { SignIns } from '../../auth/sign-ins';
import { validated } from '../../http/json-body';
import { readJson } from '../../http/read-json';
import { SignIn } from './operators.dto';

/** This body alone is read before its sender is known, so it may take little memory. */
const SIGN_IN_LIMIT = { bytes: 16 * 1024, text: '16 KB' };

@Controller('admin/session')
export class SessionController {
  constructor(
    private readonly signIns: SignIns,
    private readonly cookie: SessionCookie,
    private readonly sameOrigin: SameOrigin,
  ) {}

  @Post()
  @HttpCode(200)
  @ApiTags('Operators')
  @ApiOperation({ summary: "Sign a browser in, by setting the console's cookie" })
  @ApiBody({ type: SignIn })
  async signIn(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Identity> {
    this.sameOrigin.require(request);
    const { token } = validated(SignIn, (await readJson(reply, SIGN_IN_LIMIT)).json);
    const holder = await this.signIns.redeem(token.trim());
    await this.endSession(request);
    this.cookie.set(reply, await this.signIns.startSession(holder));
    request.operator = holder.identity;
    return holder.identity;
  }

  @Get()
  @ForAdmins()
  @ApiOperation({ summary: 'Show the name and the role of the operator who is signed in' })
  identify(@CurrentOperator() operator: Identity): Identity {
    return operator;
  }

  @Delete()
  @ForAdmins()
  @Requires('viewer')
  @ApiOperation({ summary: 'Sign this browser out' })
  async signOut(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<{ signed_out: true }> {
    await this.endSession(request);
    this.cookie.clear(reply);
    return { signed_out: true };
  }

  /** The cookie does not do here, or a session could renew itself for ever. */
  @Post('codes')
  @ForAdmins()
  @Requires('viewer')
  @ApiOperation({ summary: 'Make the code of a link that signs one browser in as the bearer' })
  createCode(@Req() request: FastifyRequest): Promise<SignInCode> {
    return this.signIns.createCode(requireBearer(request));
  }

  private async endSession(request: FastifyRequest): Promise<void> {
    const session = this.cookie.read(request);
    if (session) await this.signIns.end(session);
  }
}
