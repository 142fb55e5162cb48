import { ApiProperty } from '@nestjs/swagger';
import { type Identity, type Role, ROLES } from '@world/admin-api';
import { IsIn, Matches } from 'class-validator';

export const OPERATOR_NAME = /^[A-Za-z0-9][\w.@+-]{0,99}$/;

export class NewOperator implements Identity {
  @ApiProperty({ example: 'on-call' })
  @Matches(OPERATOR_NAME, {
    message: 'name must be 1 to 100 ASCII letters, digits, _, ., @, + or -, and begin with a letter or digit',
  })
  name!: string;

  @ApiProperty({ enum: ROLES })
  @IsIn(ROLES, { message: `role must be one of ${ROLES.join(', ')}` })
  role!: Role;
}

export class SignIn {
  @ApiProperty({ description: "The admin key, an operator's token, or the code of a sign-in link" })
  @Matches(/\S/, { message: "token must be the admin key, an operator's token or a sign-in code" })
  token!: string;
}
