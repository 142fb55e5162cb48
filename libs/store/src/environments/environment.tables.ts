export interface EnvironmentTables {
  environments: { name: string; spec: string; digest: string; seen_at: number };
}
