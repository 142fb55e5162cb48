import { Anchor } from '@mantine/core';
import { Link } from 'react-router';
import { path } from '../api/request';
import { agentLabel } from '../format/names';
import { Verbatim } from './agent-text';

export function AgentLink({ of }: { of: { agent_id: string; key: string; agent: string } }) {
  return (
    <Anchor component={Link} to={path`/agents/${of.agent_id}`}>
      <Verbatim>{agentLabel(of.key, of.agent)}</Verbatim>
    </Anchor>
  );
}

export function KeyLink({ name }: { name: string }) {
  return (
    <Anchor component={Link} to={path`/keys/${name}`}>
      {name}
    </Anchor>
  );
}
