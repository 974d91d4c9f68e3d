import { type Check, IsoglossError, SIDES, type Sides } from '@isogloss/core';
import { FAULTS } from './model/faults.js';
import { describer, foldOf, type Knowledge } from './model/learn.js';
import { sigmoid } from './model/logistic.js';
import { faultProbabilities } from './model/odds.js';
import { type Identify, languageEvidence, lettersIn, ownWords } from './model/spelling.js';

export interface Finding {
  readonly reason: string;
  /** The probability that the pair has this fault. */
  readonly suspicion: number;
}

export type Verdict = {
  /** The probability that the pair is sound. */
  readonly score: number;
  /** Its likeliest fault, however unlikely. */
  readonly reason: string;
};

export interface JudgeOptions {
  readonly languages: Sides<string>;
  readonly checks: readonly Check[];
  readonly identify?: Identify;
}

/** What the checks find in a pair, the likeliest first. They need nothing learnt. */
export function runChecks(pair: Sides<string>, { languages, checks }: JudgeOptions): Finding[] {
  const findings = checks.map((check) => {
    const suspicion = Number(check.suspect(pair, languages));
    if (suspicion >= 0 && suspicion <= 1) return { reason: check.reason, suspicion };
    throw new IsoglossError(
      'plugin',
      `The check for "${check.reason}" gave ${suspicion}, which is no probability.`,
    );
  });
  return findings.filter(({ suspicion }) => suspicion > 0).sort((a, b) => b.suspicion - a.suspicion);
}

/** A check that is surer than this names the fault, whatever else is found. */
const DECISIVE = 0.95;
/** Letters are far from independent, so their evidence counts for this much of itself. */
const LETTER_WEIGHT = 0.3;
/** ln of the odds of a swap, or of a third language, before a unit is seen. */
const LANGUAGE_ODDS = -5;
/** The log odds that the identifier's guess adds. These three were chosen on NTREX with made-up faults. */
const IDENTIFIER_WEIGHTS = { sure: 9, unsure: 2 };

/** Judges each pair by the checks, and by what the other folds of its memory teach. */
export function createJudge(
  knowledge: Knowledge,
  options: JudgeOptions,
): (pair: Sides<string>, opinion?: number) => Verdict {
  const describe = describer(knowledge);

  function ofLanguages(pair: Sides<string>, fold: number): Finding[] {
    const words = ownWords(pair);
    const { swapped, foreign } = languageEvidence(knowledge.spelling, words, fold);
    const suspicionOf = (evidence: number): number => sigmoid(LANGUAGE_ODDS + LETTER_WEIGHT * evidence);
    const suspicions = SIDES.map((side) => {
      // Identifying takes long, and is needless for a text that is spelt like the rest of its side.
      const isTypical = foreign[side] < knowledge.spelling.typical[side] * (lettersIn(words[side]) + 1);
      const guess = isTypical ? undefined : options.identify?.(words[side].join(' '), side);
      const weight =
        guess === undefined
          ? 0
          : (guess.isOwn ? -1 : 1) * IDENTIFIER_WEIGHTS[guess.isSure ? 'sure' : 'unsure'];
      return suspicionOf(foreign[side] + weight / LETTER_WEIGHT);
    });
    return [
      { reason: 'sides swapped', suspicion: suspicionOf(swapped) },
      { reason: 'wrong language', suspicion: Math.max(...suspicions) },
    ];
  }

  return (pair, opinion) => {
    const fold = foldOf(pair.source, knowledge.lexicon.folds);
    const faults = faultProbabilities(knowledge.halves[fold % 2], describe(pair, fold, opinion));
    const learnt = {
      reason: FAULTS[faults.indexOf(Math.max(...faults))].reason,
      suspicion: Math.min(
        1,
        faults.reduce((sum, probability) => sum + probability),
      ),
    };
    const checked = runChecks(pair, options);
    // A fault that explains the others comes before them: a garbled or foreign text also seems to be no translation.
    const findings = [
      ...checked.filter(({ suspicion }) => suspicion > DECISIVE),
      ...ofLanguages(pair, fold),
      ...[learnt, ...checked.filter(({ suspicion }) => suspicion <= DECISIVE)].sort(
        (a, b) => b.suspicion - a.suspicion,
      ),
    ];
    const { reason } =
      findings.find(({ suspicion }) => suspicion >= 0.5) ??
      findings.reduce((a, b) => (b.suspicion > a.suspicion ? b : a));
    return { score: findings.reduce((sound, { suspicion }) => sound * (1 - suspicion), 1), reason };
  };
}
