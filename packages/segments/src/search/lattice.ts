import { withRoom } from '../model/buffers.js';

/** An arc that brings less than e to the minus this of the weight into its state is on no path that matters. */
const NEGLIGIBLE = 12;

/**
 * Forward–backward over a graph whose states are added in order, each with the arcs into it. State 0 is the start, and
 * the last is the end. An arc is stored as its share of the weight into its state, so the way back needs no logarithm.
 */
export class Lattice {
  /** For each state, the log of the weight of all paths to it. */
  #forward = new Float64Array(1);
  #firstArcs = new Int32Array(2);
  #origins = new Int32Array(0);
  #shares = new Float32Array(0);
  #states = 1;
  #arcs = 0;
  /** The arcs into the state that is being added. */
  #offers = 0;
  #offered = new Float64Array(1024);
  #best = -Infinity;

  reset(states: number): void {
    this.#forward = withRoom(this.#forward, states);
    this.#firstArcs = withRoom(this.#firstArcs, states + 1);
    this.#states = 1;
    this.#arcs = 0;
    this.#makeRoom();
  }

  offer(origin: number, logWeight: number): void {
    const total = this.#forward[origin] + logWeight;
    if (!(total > this.#best - NEGLIGIBLE)) return;
    if (total > this.#best) this.#best = total;
    this.#origins[this.#arcs + this.#offers] = origin;
    this.#offered[this.#offers++] = total;
  }

  /** Adds the state that the arcs offered since the last call lead to. */
  close(): void {
    const [origins, shares, best, first] = [this.#origins, this.#shares, this.#best, this.#arcs];
    let sum = 0;
    let arc = first;
    for (let offer = 0; offer < this.#offers; offer++) {
      const below = this.#offered[offer] - best;
      if (below < -NEGLIGIBLE) continue;
      const weight = below === 0 ? 1 : Math.exp(below);
      origins[arc] = origins[first + offer];
      shares[arc++] = weight;
      sum += weight;
    }
    for (let at = first; at < arc; at++) shares[at] /= sum;
    this.#forward[this.#states++] = sum === 1 ? best : best + Math.log(sum);
    this.#firstArcs[this.#states] = arc;
    this.#arcs = arc;
    this.#offers = 0;
    this.#best = -Infinity;
    if (arc + this.#offered.length > origins.length) this.#makeRoom();
  }

  logWeightTo(state: number): number {
    return this.#forward[state];
  }

  /** The log of the weight of all paths. */
  get logTotal(): number {
    return this.#forward[this.#states - 1];
  }

  /** Visits the arcs that have at least the share `least` of all paths' weight, from the end backwards. */
  posteriors(least: number, visit: (origin: number, state: number, probability: number) => void): void {
    const through = new Float32Array(this.#states);
    through[this.#states - 1] = 1;
    for (let state = this.#states - 1; state > 0; state--) {
      if (through[state] < least / 1000) continue;
      for (let arc = this.#firstArcs[state]; arc < this.#firstArcs[state + 1]; arc++) {
        const probability = through[state] * this.#shares[arc];
        through[this.#origins[arc]] += probability;
        if (probability >= least) visit(this.#origins[arc], state, Math.min(1, probability));
      }
    }
  }

  #makeRoom(): void {
    this.#origins = withRoom(this.#origins, this.#arcs + this.#offered.length);
    this.#shares = withRoom(this.#shares, this.#arcs + this.#offered.length);
  }
}
