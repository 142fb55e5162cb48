import type { DoctorCheck } from '@world/admin-api';

const WORST_FIRST: readonly DoctorCheck['state'][] = ['failing', 'warning', 'off', 'ok'];

/** One row for each subject. Where processes found different things, it has the worst state, and says them all. */
export function mergeChecks(checks: readonly DoctorCheck[]): DoctorCheck[] {
  const merged = new Map<string, DoctorCheck>();
  for (const check of checks) {
    const { subject, state, detail } = merged.get(check.subject) ?? check;
    merged.set(subject, {
      subject,
      state: WORST_FIRST.find((each) => each === state || each === check.state)!,
      detail: detail.includes(check.detail) ? detail : `${detail} Also: ${check.detail}`,
    });
  }
  return [...merged.values()];
}
