import { advance, type Entry, replay, type State } from '../model/history.js';
import type { Project } from '../model/project.js';
import { counted } from '../parts/text.js';
import { extendJournal, type Journal } from './store.js';

/** What the user meant, as a function of the project: an entry or, as a sentence, why there is none. */
export type Intent = (project: Project) => Entry | string;

interface Pending {
  readonly entry: Entry;
  readonly intent: Intent;
}

/**
 * A project that is open in one tab. An entry takes effect at once, and is stored soon after. Tabs share one
 * journal: where another has written first, its entries come first, and this tab's intents are tried again on them.
 */
export class Session {
  state: State;
  /** True while the browser refuses to store the work. */
  isFailing = false;
  /** Says what another tab's work has displaced. */
  conflict: string | undefined;
  readonly #id: string;
  readonly #place: string;
  #stored: Journal;
  #storedState: State;
  #pending: Pending[] = [];
  #hasSynced = false;
  #queue = Promise.resolve();
  readonly #listeners = new Set<() => void>();
  readonly #tabs: BroadcastChannel;

  constructor(id: string, journal: Journal, place = '') {
    this.#id = id;
    this.#place = place;
    this.#stored = journal;
    this.state = this.#storedState = replay(journal.began, journal.entries);
    this.#tabs = new BroadcastChannel(`isogloss ${id}`);
    this.#tabs.onmessage = () => this.sync();
  }

  get isStored(): boolean {
    return this.#hasSynced && this.#pending.length === 0 && !this.isFailing;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Gives what the intent gave. */
  record(intent: Intent): Entry | string {
    this.conflict = undefined;
    const outcome = this.#attempt(intent);
    this.#announce();
    this.sync();
    return outcome;
  }

  /** Stores what is pending, and takes in what other tabs have stored. */
  sync(): Promise<void> {
    this.#queue = this.#queue.then(async () => {
      try {
        while (!(await this.#store()));
        [this.#hasSynced, this.isFailing] = [true, false];
      } catch {
        this.isFailing = true;
      }
      this.#announce();
    });
    return this.#queue;
  }

  close(): void {
    this.#queue.then(() => this.#tabs.close());
  }

  #attempt(intent: Intent): Entry | string {
    const entry = intent(this.state.project);
    if (typeof entry === 'string') return entry;
    this.#pending.push({ entry, intent });
    this.state = advance(this.state, entry);
    return entry;
  }

  /** False if another tab came first. */
  async #store(): Promise<boolean> {
    const { state } = this;
    const { began, entries } = this.#stored;
    const batch = this.#pending.map(({ entry }) => entry);
    const journal = { began, entries: entries.concat(batch) };
    const { name, languages } = began;
    const isExported = state.hasMemory && state.unexported.memory.length === 0;
    const summary = { id: this.#id, name, languages, place: this.#place, changed: Date.now(), isExported };
    const foreign = await extendJournal(summary, journal, entries.length);
    if (foreign.length > 0) {
      this.#stored = { began, entries: entries.concat(foreign) };
      this.#storedState = foreign.reduce(advance, this.#storedState);
      this.#retry();
      return false;
    }
    [this.#stored, this.#storedState] = [journal, state];
    this.#pending.splice(0, batch.length);
    if (batch.length > 0) this.#tabs.postMessage('stored');
    return true;
  }

  #retry(): void {
    const pending = this.#pending.splice(0);
    this.state = this.#storedState;
    // Now an undo would take back the other tab's step, and an export would claim to hold it.
    for (const { entry, intent } of pending)
      if (entry.kind === 'step' || entry.kind === 'aligned') this.#attempt(intent);
    const displaced = pending.filter(({ entry }) => entry.kind !== 'exported').length - this.#pending.length;
    if (displaced > 0)
      this.conflict = `Another tab changed the same work first, so ${counted(displaced, 'step')} made here did not apply.`;
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
