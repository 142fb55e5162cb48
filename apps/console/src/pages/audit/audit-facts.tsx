import { Alert, Stack } from '@mantine/core';
import type { AuditEntry, Job } from '@world/admin-api';
import { path } from '../../api/request';
import { useResource } from '../../api/use-resource';
import { Screen, Verbatim } from '../../components/agent-text';
import { Facts } from '../../components/facts';
import { KeyLink } from '../../components/links';
import { StatusBadge } from '../../components/status-badge';
import { formatCount } from '../../format/numbers';
import { formatDuration, formatFullTime } from '../../format/time';

/** The environment under which operators' changes are recorded. */
export const CHANGES = 'admin';

export function AuditFacts({ entry }: { entry: AuditEntry }) {
  const { ran, typed, status, key, agent, tokens, duration_ms } = entry;
  return (
    <Stack>
      <Facts
        facts={{
          [entry.environment === CHANGES ? 'Change' : 'Command']: <Screen>{ran}</Screen>,
          'As it was typed': typed && typed !== ran && <Screen>{typed}</Screen>,
        }}
      />
      {entry.job && entry.environment !== CHANGES && <Result job={entry.job} />}
      {status === 'unknown' && (
        <Alert color="grape" role="note">
          It was cut off, and may or may not have taken effect. It will not be run again by itself.
        </Alert>
      )}
      <Facts
        cols={2}
        facts={{
          Status: <StatusBadge status={status} />,
          Operator: entry.operator,
          Key: key && <KeyLink name={key} />,
          Agent: agent && <Verbatim>{agent}</Verbatim>,
          Ended: formatFullTime(entry.at),
          Took: duration_ms > 0 && formatDuration(duration_ms),
          Tokens: tokens > 0 && formatCount(tokens),
          Job: entry.job,
        }}
      />
    </Stack>
  );
}

function Result({ job }: { job: string }) {
  const { data, error } = useResource<Job>(path`/jobs/${job}`, { every: false });
  const problem = error?.status === 404 ? 'It is no longer kept.' : error?.message;
  const result = data?.screen ? <Screen>{data.screen}</Screen> : problem;
  return result && <Facts facts={{ Result: result }} />;
}
