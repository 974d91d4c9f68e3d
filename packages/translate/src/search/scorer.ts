/** One way to translate the source words from `from` to just before `to`. */
export interface Option {
  readonly from: number;
  readonly to: number;
  /** Its entry in the phrase book, or −1 for a word that has none. */
  readonly entry: number;
  /** Target words. A negative one is a copy of a source word that the target language lacks. */
  readonly words: Int32Array;
  /** The source word behind each target word, or −1. */
  readonly mates: Int32Array;
}

/** In a swap, the second source phrase moves earlier, and then the first moves later. */
export type Move = 'straight' | 'earlier' | 'later';

export interface Step {
  readonly option: Option;
  readonly move: Move;
}

export interface Scored {
  readonly score: number;
  /** Of two states with one key, the better stays better however both go on. */
  readonly key: number;
}

/** Scores the translations of one sentence as they grow. */
export interface Scorer<State extends Scored = Scored> {
  readonly start: State;
  /** A guess at an option's worth, out of context. It only orders the options of one span. */
  estimate(option: Option): number;
  /** Appends an option. Once any swap is complete, the result translates the first `covered` source words. */
  extend(state: State, option: Option, move: Move, covered: number): State;
  /** Called when all the source is covered. */
  finish(state: State): State;
}

export function wordsOfSteps(steps: readonly Step[]): number[] {
  const words: number[] = [];
  for (const { option } of steps) for (const word of option.words) words.push(word);
  return words;
}

/** The state after a whole translation. */
export function replay<State extends Scored>(scorer: Scorer<State>, steps: readonly Step[]): State {
  let [state, covered] = [scorer.start, 0];
  for (const { option, move } of steps) {
    covered = Math.max(covered, option.to);
    state = scorer.extend(state, option, move, covered);
  }
  return scorer.finish(state);
}

/** Computes a value once for each option. */
export function remembered<Value>(compute: (option: Option) => Value): (option: Option) => Value {
  const known = new Map<Option, Value>();
  return (option) => {
    let value = known.get(option);
    if (value === undefined) {
      value = compute(option);
      known.set(option, value);
    }
    return value;
  };
}
