import { Injectable } from '@nestjs/common';
import type { CreatedOperator, Identity, Operator, Page } from '@world/admin-api';
import { generateKey } from '@world/config';
import { hashKey } from '@world/os';
import { Store } from '@world/store';
import { TOKEN_PREFIX } from '../../auth/keyring';
import { ADMIN_KEY_HOLDER } from '../../auth/operator.decorators';
import { ApiError } from '../../http/api-error';
import { pageOf, type PageQuery } from '../paging';
import { timeOf } from '../times';
import { OPERATOR_NAME } from './operators.dto';

const lettersOf = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, '');

@Injectable()
export class OperatorsService {
  constructor(private readonly store: Store) {}

  list(query: PageQuery): Promise<Page<Operator>> {
    return pageOf(query, async (range) =>
      (await this.store.operators.list(range)).map(({ name, role, created_at }) => ({
        name,
        role,
        created_at: timeOf(created_at),
      })),
    );
  }

  async create({ name, role }: Identity): Promise<CreatedOperator> {
    if (lettersOf(name) === lettersOf(ADMIN_KEY_HOLDER.name)) {
      const message = `In the audit, "${name}" would pass for whoever holds the admin key. Choose another name.`;
      throw new ApiError(400, 'invalid_value', message, 'name');
    }
    const token = generateKey(TOKEN_PREFIX);
    if (!(await this.store.operators.create(name, role, hashKey(token)))) {
      throw new ApiError(400, 'operator_exists', `An operator named "${name}" already exists.`, 'name');
    }
    return { name, role, token };
  }

  async remove(name: string): Promise<{ name: string; removed: true }> {
    if (OPERATOR_NAME.test(name) && (await this.store.operators.remove(name))) return { name, removed: true };
    throw new ApiError(404, 'operator_not_found', `There is no operator named "${name}".`);
  }
}
