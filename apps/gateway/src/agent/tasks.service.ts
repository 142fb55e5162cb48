import { Injectable } from '@nestjs/common';
import { HOUR_MS } from '@world/common';
import { Settings } from '@world/config';
import {
  ClientRuns,
  type Following,
  RunFollower,
  RunView,
  type TaskReply,
  type TaskRequest,
} from '@world/runs';
import type { FastifyReply } from 'fastify';
import type { ApiError } from '../http/api-error';
import { DrainService } from '../http/drain.service';
import { toApiError } from '../http/error.filter';
import { EventStream } from '../http/event-stream';
import { HttpClient } from '../turn/http-client';

/** How long a request waits for a person. An operator who is watching answers by then; others may take hours. */
const PATIENCE_MS = 15_000;
const LONGEST_BACKGROUND_STREAM_MS = HOUR_MS;

/** A run, or the whole reply to a request that started none. */
export type Task = RunView | TaskReply;

export const replyOf = (task: Task) => (task instanceof RunView ? task.reply : task);

/** How a wire format streams each stage of a task. */
export interface TaskFormat extends Pick<Following, 'onProgress' | 'onWait'> {
  begin: () => void;
  end: (reply: TaskReply) => void;
  fail: (error: ApiError) => void;
}

/** Answers HTTP requests with runs. A client that leaves cancels nothing, since its resend joins the run. */
@Injectable()
export class TasksService {
  constructor(
    private readonly settings: Settings,
    private readonly runs: ClientRuns,
    private readonly follower: RunFollower,
    private readonly drain: DrainService,
  ) {}

  start(request: TaskRequest, reply: FastifyReply): Promise<Task> {
    return this.runs.start(request, new HttpClient(reply));
  }

  /** Waits as long as a request may. */
  async wait(task: Task, reply: FastifyReply, following?: Partial<Following>): Promise<TaskReply> {
    if (!(task instanceof RunView)) return task;
    const client = new HttpClient(reply);
    const until = Date.now() + this.settings.jobs.waitSeconds * 1000;
    const isWanted = () => !client.gone;
    await this.follower.follow(task, { until, patienceMs: PATIENCE_MS, isWanted, ...following });
    return task.reply;
  }

  /** A stream in the `background` stays with its run through any wait. If it has to end first, its client resumes it. */
  async stream(
    task: Task,
    reply: FastifyReply,
    formatOn: (events: EventStream) => TaskFormat,
    background = false,
  ): Promise<void> {
    const events = new EventStream(reply);
    const { begin, onProgress, onWait, end, fail } = formatOn(events);
    events.open();
    try {
      begin();
      // A stream that is resumed may have nothing to send yet, and its client waits for the headers.
      events.ping();
      const last = await this.wait(task, reply, {
        onProgress,
        onWait,
        ...(background && this.inBackground(reply)),
      });
      if (!background || !last.run || last.run.endedAt) end(last);
    } catch (error) {
      fail(toApiError(error, reply.request));
    } finally {
      events.end();
    }
  }

  private inBackground(reply: FastifyReply): Following {
    const client = new HttpClient(reply);
    return {
      until: Date.now() + LONGEST_BACKGROUND_STREAM_MS,
      patienceMs: Infinity,
      isWanted: () => !client.gone && !this.drain.isDraining,
    };
  }
}
