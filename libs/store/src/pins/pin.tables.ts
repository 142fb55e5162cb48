export interface PinRow {
  agent_id: string;
  queue: string;
  worker: string;
  /** What the agent is told if the worker is gone. */
  loss_notice: string;
  seen_at: number;
}

export interface PinTables {
  pins: PinRow;
}
