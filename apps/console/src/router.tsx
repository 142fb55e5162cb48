import { createBrowserRouter, Navigate } from 'react-router';
import { CrashPage, NotFoundPage } from './layout/error-pages';
import { Shell } from './layout/shell';
import { AgentFiles } from './pages/agents/agent-files';
import { AgentInbox } from './pages/agents/agent-inbox';
import { AgentNotes } from './pages/agents/agent-notes';
import { AgentPage } from './pages/agents/agent-page';
import { AgentCommands, AgentCost, AgentRuns } from './pages/agents/agent-tabs';
import { AgentsPage } from './pages/agents/agents-page';
import { ApprovalDetail } from './pages/approvals/approval-detail';
import { ApprovalsPage, OldestWaiting } from './pages/approvals/approvals-page';
import { QuestionDetail } from './pages/approvals/question-detail';
import { AuditPage } from './pages/audit/audit-page';
import { HomePage } from './pages/home/home-page';
import { KeyPage } from './pages/keys/key-page';
import { KeysPage } from './pages/keys/keys-page';
import { RunPage } from './pages/runs/run-page';
import { RunsPage } from './pages/runs/runs-page';
import { Health } from './pages/settings/health';
import { Operators } from './pages/settings/operators';
import { SettingsPage } from './pages/settings/settings-page';
import { WebhookDeliveries } from './pages/settings/webhook-deliveries';
import { Webhooks } from './pages/settings/webhooks';
import { TerminalPage } from './pages/terminal/terminal-page';
import { UsagePage } from './pages/usage/usage-page';
import { SessionGate } from './session/session-gate';

const pages = [
  { index: true, Component: HomePage },
  {
    Component: ApprovalsPage,
    children: [
      { path: 'approvals', Component: OldestWaiting },
      { path: 'approvals/:id', Component: ApprovalDetail },
      { path: 'questions', element: <Navigate to="/approvals" replace /> },
      { path: 'questions/:id', Component: QuestionDetail },
    ],
  },
  { path: 'agents', Component: AgentsPage },
  {
    path: 'agents/:id',
    Component: AgentPage,
    children: [
      { index: true, Component: AgentRuns },
      { path: 'commands', Component: AgentCommands },
      { path: 'notes', Component: AgentNotes },
      { path: 'files', Component: AgentFiles },
      { path: 'inbox', Component: AgentInbox },
      { path: 'cost', Component: AgentCost },
    ],
  },
  { path: 'runs', Component: RunsPage },
  { path: 'runs/:id', Component: RunPage },
  { path: 'keys', Component: KeysPage },
  { path: 'keys/:name', Component: KeyPage },
  { path: 'audit', Component: AuditPage },
  { path: 'usage', Component: UsagePage },
  { path: 'terminal', Component: TerminalPage },
  {
    path: 'settings',
    Component: SettingsPage,
    children: [
      { index: true, element: <Navigate to="operators" replace /> },
      { path: 'operators', Component: Operators },
      { path: 'webhooks', Component: Webhooks },
      { path: 'webhooks/:id', Component: WebhookDeliveries },
      { path: 'health', Component: Health },
    ],
  },
  { path: '*', Component: NotFoundPage },
];

export const router = createBrowserRouter(
  [
    {
      Component: SessionGate,
      children: [{ Component: Shell, children: [{ ErrorBoundary: CrashPage, children: pages }] }],
    },
  ],
  { basename: '/console' },
);
