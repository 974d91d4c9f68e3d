import { primaryLanguage } from '@isogloss/core';

export interface LanguageGuess {
  /** A code such as `de`. */
  readonly language: string;
  /** False for a text that is short, mixed, or like none of the known languages. */
  readonly isSure: boolean;
}

/**
 * Tells 60 languages apart. A text in any other is taken for a relative, even surely: Occitan for Catalan.
 * So a guess speaks against a text only if the language that it should be in has a `labelOf`.
 */
export interface LanguageIdentifier {
  /** The code that `identify` gives to texts in the language of this tag, if it knows that language. */
  labelOf(tag: string): string | undefined;
  /** The language of a sentence or a document. Nothing for a text without known words. */
  identify(text: string): LanguageGuess | undefined;
  /** Which of these languages the start of a text is most like, however little. */
  likeliest(text: string, tags: readonly string[]): string | undefined;
}

/** The library reads about this much of a text, so a longer one is judged by passages. */
const PASSAGE_LENGTH = 300;
const MOST_PASSAGES = 16;
/** A text with fewer bytes of letters is never sure. */
const LEAST_SURE_BYTES = 40;
/**
 * Documents in every language hold English: code, names, and parts that nobody translated. English ones seldom
 * hold much of another language. So a document counts as English only if over three quarters of it are.
 */
const ENGLISH_WEIGHT = 1 / 3;

const OTHER_LABELS = new Map([
  ['nb', 'no'],
  ['nn', 'no'],
]);
/** Each is commonly written in two scripts, of which the library has seen one. */
const HALF_KNOWN = new Set(['sr', 'ku', 'pa']);

const encoder = new TextEncoder();

/**
 * Loads the identifier, which takes about 80 MB and a fifth of a second, once.
 *
 * @example
 * const { identify } = await loadLanguageIdentifier();
 * identify('Die Fähre verlässt den Hafen jeden Morgen um sieben Uhr.'); // { language: 'de', isSure: true }
 */
export async function loadLanguageIdentifier(): Promise<LanguageIdentifier> {
  const detector = (await import('eld/extrasmall')).eld.newInstance();
  detector.enableTextCleanup(true);
  const labels = new Set(Object.values(detector.info().Languages).map(primaryLanguage));
  function labelOf(tag: string): string | undefined {
    const label = OTHER_LABELS.get(primaryLanguage(tag)) ?? primaryLanguage(tag);
    return labels.has(label) && !HALF_KNOWN.has(label) ? label : undefined;
  }
  return {
    labelOf,
    likeliest(text, tags) {
      const ranked = Object.keys(detector.detect(text).getScores()).map(primaryLanguage);
      return ranked.flatMap((label) => tags.filter((tag) => labelOf(tag) === label)).at(0);
    },
    identify(text) {
      const votes = new Map<string, { all: number; sure: number }>();
      let total = 0;
      for (const passage of passagesOf(text)) {
        const found = detector.detect(passage);
        const bytes = encoder.encode(passage.replace(/[^\p{L}\p{M}]+/gu, '')).length;
        const weight = found.language === 'en' ? bytes * ENGLISH_WEIGHT : bytes;
        total += weight;
        if (found.language === '') continue;
        const vote = votes.get(found.language) ?? { all: 0, sure: 0 };
        vote.all += weight;
        if (bytes >= LEAST_SURE_BYTES && found.isReliable()) vote.sure += weight;
        votes.set(found.language, vote);
      }
      const best = [...votes].sort(([, a], [, b]) => b.sure - a.sure || b.all - a.all).at(0);
      return best && { language: primaryLanguage(best[0]), isSure: best[1].sure > total / 2 };
    },
  };
}

/** Evenly spaced stretches of a text, which cover all of a short one. */
function passagesOf(text: string): string[] {
  const count = Math.min(Math.ceil(text.length / PASSAGE_LENGTH), MOST_PASSAGES);
  const step = text.length / count;
  return Array.from({ length: count }, (_, index) =>
    text.slice(index * step, index * step + Math.min(step, PASSAGE_LENGTH)).normalize(),
  );
}
