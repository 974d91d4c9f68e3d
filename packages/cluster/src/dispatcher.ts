import { setTimeout as sleep } from 'node:timers/promises';
import { IsoglossError } from '@isogloss/core';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { type Address, reasonOf } from './address.js';
import { ANSWER_MILLISECONDS, connect } from './connect.js';
import { type Order, type Reply, slotsOf } from './protocol.js';

const [SOONEST_POLL, LATEST_POLL, RETRY_AFTER, LOOK_FOR_WORKERS] = [10, 500, 250, 2000];
/** For the replies of a caller that was killed. A living one removes its own, and asks again for any that is gone. */
const KEEP_REPLIES = { age: 3600 };

/**
 * Sees orders through the queue. It polls and never waits for an event, since a restart of Redis loses events
 * and may lose the orders too: one that Redis does not know is simply added again.
 */
export class Dispatcher {
  readonly #client: Redis;
  readonly #queue: Queue<Order, Reply>;
  readonly #address: Address;
  readonly #patienceSeconds: number;
  readonly #note: (message: string) => void;
  readonly #underWay = new Set<string>();
  #ended: IsoglossError | undefined;
  #isAway = false;
  #lookedForWorkers = Date.now();
  #hadWorkers = true;

  static async open(
    address: Address,
    patienceSeconds: number,
    note: (message: string) => void,
  ): Promise<Dispatcher> {
    const client = await connect(address, {
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      commandTimeout: ANSWER_MILLISECONDS,
    });
    const dispatcher = new Dispatcher(client, address, patienceSeconds, note);
    await dispatcher.#queue.waitUntilReady().catch((error: unknown) => {
      client.disconnect();
      throw new IsoglossError(
        'system',
        `Redis at ${address.shown} cannot be used: ${reasonOf(error, address)}.`,
      );
    });
    return dispatcher;
  }

  private constructor(
    client: Redis,
    address: Address,
    patienceSeconds: number,
    note: (message: string) => void,
  ) {
    this.#client = client;
    this.#queue = new Queue<Order, Reply>(address.queue, { connection: client });
    this.#queue.on('error', () => {});
    this.#address = address;
    this.#patienceSeconds = patienceSeconds;
    this.#note = note;
  }

  /** How many jobs the connected workers can run at once. Undefined where Redis will not say. */
  async slots(): Promise<number | undefined> {
    const workers = await this.#queue.getWorkers().catch(() => undefined);
    return workers?.reduce((sum, { rawname }) => sum + slotsOf(rawname), 0);
  }

  async send(name: string, order: Order): Promise<Reply> {
    const [jobId, started] = [`${order.run}-${order.number}`, Date.now()];
    this.#underWay.add(jobId);
    for (;;) {
      const job = await this.#persist(() => this.#queue.getJob(jobId));
      if (job === undefined) {
        const options = { jobId, removeOnComplete: KEEP_REPLIES, removeOnFail: KEEP_REPLIES };
        await this.#persist(() => this.#queue.add(name, order, options));
      } else if (job.finishedOn !== undefined) {
        await this.#withdraw(jobId);
        if (job.returnvalue) return job.returnvalue;
        throw new IsoglossError(
          'system',
          `Every worker that took a job stopped in the middle of it (${job.failedReason}).`,
          {
            remedy: 'Give the workers more memory, fewer --threads or a longer --lease.',
          },
        );
      }
      await this.#noteIfNoWorker();
      await sleep(Math.min(LATEST_POLL, SOONEST_POLL + (Date.now() - started) / 10));
    }
  }

  async close(): Promise<void> {
    this.#ended ??= new IsoglossError('usage', 'A job cannot run on an executor that has been closed.');
    await Promise.all([...this.#underWay].map((jobId) => this.#withdraw(jobId)));
    this.#client.disconnect();
    await this.#queue.close();
  }

  /** What cannot be removed now expires. */
  async #withdraw(jobId: string): Promise<void> {
    this.#underWay.delete(jobId);
    await this.#queue.remove(jobId).catch(() => {});
  }

  /** Repeats a command until Redis answers. Once patience has run out, all commands fail at once. */
  async #persist<T>(command: () => Promise<T>): Promise<T> {
    const { shown } = this.#address;
    let failingSince: number | undefined;
    while (this.#ended === undefined) {
      try {
        const answer = await command();
        if (failingSince !== undefined && this.#isAway) {
          this.#note(`Redis at ${shown} is back.`);
          this.#isAway = false;
          this.#lookedForWorkers = Date.now();
        }
        return answer;
      } catch (error) {
        if (this.#ended !== undefined) break;
        const reason =
          this.#client.status === 'ready' ? reasonOf(error, this.#address) : 'the connection is lost';
        failingSince ??= Date.now();
        if (!this.#isAway)
          this.#note(
            `Redis at ${shown} is not serving: ${reason}. Trying for ${this.#patienceSeconds} seconds.`,
          );
        this.#isAway = true;
        if (Date.now() - failingSince < this.#patienceSeconds * 1000) await sleep(RETRY_AFTER);
        else
          this.#ended = new IsoglossError(
            'system',
            `Redis at ${shown} did not serve for ${this.#patienceSeconds} seconds: ${reason}.`,
            { remedy: 'Start it, and run the command again.' },
          );
      }
    }
    throw this.#ended;
  }

  async #noteIfNoWorker(): Promise<void> {
    if (Date.now() - this.#lookedForWorkers < LOOK_FOR_WORKERS) return;
    this.#lookedForWorkers = Date.now();
    const hasWorkers = (await this.slots()) !== 0;
    if (this.#hadWorkers && !hasWorkers)
      this.#note(
        `No worker is connected, so the jobs are waiting. Start one: isogloss worker --redis ${this.#address.shown}`,
      );
    this.#hadWorkers = hasWorkers;
  }
}
