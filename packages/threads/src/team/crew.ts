import { MessageChannel, type MessagePort, receiveMessageOnPort, type Worker } from 'node:worker_threads';
import { WORKER_MARK } from '../budget.js';
import { DEAD, type Hiring, IDLE } from './protocol.js';
import { startThread } from './start-thread.js';

/** The caller's ends of a worker's channels. */
export interface Member {
  readonly port: MessagePort;
  readonly state: Int32Array;
  readonly obituary: MessagePort;
}

// All teams of a process share these workers. `map` is synchronous, so only one team uses them at a time.
let supervisor: Worker | undefined;
let members: Member[] = [];
let openTeams = 0;

/** Keeps the workers for one more team. Returns the function that gives them up. */
export function retainCrew(): () => void {
  openTeams++;
  return () => {
    if (--openTeams > 0) return;
    void supervisor?.terminate();
    members.forEach(dismiss);
    supervisor = undefined;
    members = [];
  };
}

/** `count` workers, which may still be starting. The dead are replaced. */
export function enlist(count: number): Member[] {
  members = members.filter((member) => {
    if (isDead(member)) dismiss(member);
    return !isDead(member);
  });
  while (members.length < count) members.push(hire());
  return members.slice(0, count);
}

export function isDead({ state }: Member): boolean {
  return (Atomics.load(state, 0) & DEAD) !== 0;
}

export function isIdle({ state }: Member): boolean {
  return Atomics.load(state, 0) === IDLE;
}

export function causeOfDeath({ obituary }: Member): string {
  return receiveMessageOnPort(obituary)?.message ?? 'no cause is known';
}

function hire(): Member {
  supervisor ??= startSupervisor();
  const work = new MessageChannel();
  const death = new MessageChannel();
  const state = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const hiring: Hiring = { port: work.port2, state, obituary: death.port2 };
  supervisor.postMessage(hiring, [work.port2, death.port2]);
  return { port: work.port1, state, obituary: death.port1 };
}

function dismiss({ port, obituary }: Member): void {
  port.close();
  obituary.close();
}

function startSupervisor(): Worker {
  const thread = startThread(new URL('./supervisor.js', import.meta.url), { workerData: WORKER_MARK });
  // With no workers, nothing is claimed and the caller does all of the work.
  thread.on('error', (error) => process.emitWarning(`Isogloss is running on one thread: ${error.message}`));
  thread.unref();
  return thread;
}
