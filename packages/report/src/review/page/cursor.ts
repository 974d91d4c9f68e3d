import type { PagePair } from '../page-data.js';
import { isPair, type Job, type Row, type View } from './job.js';
import { fold } from './text.js';

/** The reviewer's place. The rows stay as they are while decisions are made, so that one can step back. */
export class Cursor {
  view: View = 'Doubtful';
  rows: readonly Row[] = [];
  position = 0;
  /** The selected row, or its source with another target. */
  shown: Row = {};
  readonly #job: Job;
  readonly #folded = { source: new Map<number, string>(), target: new Map<number, string>() };

  constructor(job: Job) {
    this.#job = job;
  }

  /** Lists a view's rows that hold the filter's text, and goes to the first that is undecided. */
  open(view: View, filter: string): void {
    const wanted = fold(filter.trim());
    const holds = (row: Row): boolean =>
      this.#holds('source', row, wanted) || this.#holds('target', row, wanted);
    const keepsPick = view === 'Unmatched' && this.view === view;
    this.view = view;
    this.rows = this.#job.rowsOf(view).filter((row) => wanted === '' || holds(row));
    if (!keepsPick) this.shown = {};
    this.moveTo(
      Math.max(
        0,
        this.rows.findIndex((row) => this.#isOpen(row)),
      ),
    );
  }

  /** A lone document joins the one of the other language that is on show, which is how a new pair is made. */
  moveTo(position: number): void {
    this.position = Math.max(0, Math.min(this.rows.length - 1, position));
    this.shown = { ...this.shown, ...this.rows[this.position] };
  }

  showCandidate(rank: number): void {
    this.shown = this.#job.candidatesOf(this.shown)[rank] ?? this.shown;
  }

  /** Goes to the next undecided pair. False if there is none. */
  advance(): boolean {
    const next = this.rows.findIndex((row, at) => at >= this.position && this.#isOpen(row));
    if (next >= 0) this.moveTo(next);
    return next >= 0;
  }

  returnTo(pair: PagePair): void {
    const position = this.rows.findIndex(({ source }) => source === pair.source);
    if (position >= 0) this.position = position;
    this.shown = pair;
  }

  #isOpen(row: Row): boolean {
    return isPair(row) && this.#job.decisions.standingOf(row) === 'open';
  }

  #holds(side: keyof Row, { [side]: position }: Row, wanted: string): boolean {
    if (position === undefined) return false;
    const { id, text } = this.#job.data.documents[side][position];
    const folded = this.#folded[side].get(position) ?? fold(`${id}\n${text}`);
    this.#folded[side].set(position, folded);
    return folded.includes(wanted);
  }
}
