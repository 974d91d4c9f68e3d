import { CHANCE, chanceAtDot, type DotRules, type Onset } from './dots.js';
import { UNSPACED } from './scripts.js';

/** A place in a paragraph where a sentence may end. */
export interface Cut {
  readonly at: number;
  readonly chance: number;
  /** Only a space shows it, as in Thai. */
  readonly isUnmarked?: boolean;
}

export interface CutRules extends DotRules {
  /** False for a text that is all in lower case. */
  readonly hasCapitals: boolean;
}

/** How far around a mark the rules look. */
const CONTEXT = 32;
const MOST_UNLIKELY = 4;

const STOP = String.raw`[\p{Sentence_Terminal}…។៕།༎]`;
/** What people type for a stop that their keyboard lacks, and the script that must come before it. */
const STAND_INS = new Map([
  [':', /[\p{Script=Armenian}\p{Script=Ethiopic}]/u],
  ['፡', /\p{Script=Ethiopic}/u],
  [';', /\p{Script=Greek}{3}/u],
  ['\u037e', /./],
  ['|', /[\u0900-\u0b7f]/],
]);
const MARKS = new RegExp(
  String.raw`${STOP}(?:${STOP}| [.།](?![\p{L}\p{N}]))*|፡ ?፡|::?|[;\u037e]|\|\|?`,
  'gu',
);

/** Reference marks, direction marks and brackets: after a stop, they belong to its sentence. */
const TRAILER = String.raw`(?: ?\^)?\[\^?\w{1,3}\]|[¹²³⁰⁴-⁹†‡\p{Cf}\p{Pe}”’]`;
const TRAILERS_THEN_SPACE = new RegExp(
  String.raw`(?:${TRAILER}|["'“‘»«›‹*]|\s{1,3}[»›](?!\p{L})){0,16}(?=\s|$|(?<=[»›])\p{P})`,
  'uy',
);
const TRAILERS = new RegExp(`(?:${TRAILER}){0,16}`, 'uy');

/** A number, such as "3", "B.4.7" or "IV", that opens a heading or an item of a list. */
const LABEL = /^[^\p{L}]*(?:[IVXLC]+|\p{Lu}(?:\.\d+)+)?$/u;
const NAMED_LABEL = /^\p{L}+\s(?:[IVXLC]+|(?:\p{Lu}|\d+)(?:\.\d+)*)$/u;
const GOES_ON = /^\s*[,;:)\]，、]|^\.(?!\S)/u;
const QUOTATIVE = /^[」』）)”"][とっをがはのにでもや]/u;
const ONSET = /^[\s"'“‘„«»‹›¿¡\p{Cf}]*(?:(\p{Ll})|(\p{L}))?/u;
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const ENDS_IN_STOP = new RegExp(String.raw`${STOP}(?:${TRAILER}|["'“‘»«›‹\s]){0,16}$`, 'u');

/** Spaces that may end a sentence: in Thai, and in Tibetan after the letters that take no shad. */
const SPACES =
  /(?<=[\u0e00-\u0eff][^\s\u0e00-\u0eff]{0,24}|[ཀག་]) (?=\S)|(?<=\S) (?=\S{0,2}[\u0e00-\u0eff])/gu;
const SPACE_CHANCE = 0.15;

export function endsInStop(text: string): boolean {
  return ENDS_IN_STOP.test(text.slice(-CONTEXT));
}

/** In order, without the paragraph's own end. There are more of them than there are sentences. */
export function cutsIn(paragraph: string, rules: CutRules): Cut[] {
  const cuts = [...atMarks(paragraph, rules), ...atSoftBreaks(paragraph, rules), ...atSpaces(paragraph)];
  const distinct = cuts
    .sort((a, b) => a.at - b.at)
    .filter(({ at, chance }, k) => chance > 0 && at < paragraph.length && at !== cuts[k - 1]?.at);
  // Marks alone are no sentence, but the end of the one before.
  const worded = distinct.filter(({ at }, k) => {
    const next = distinct[k + 1] ?? { at: paragraph.length, chance: CHANCE.sure };
    return next.chance <= 0.5 || /[^\p{P}\s]/u.test(paragraph.slice(at, next.at));
  });
  return withoutLists(worded);
}

/** Many unlikely cuts in a row are the initials of a list of names, which a bead could not span if they stayed. */
function withoutLists(cuts: readonly Cut[]): Cut[] {
  const runs: Cut[][] = [[]];
  for (const cut of cuts)
    if (cut.chance <= CHANCE.unlikely) runs[runs.length - 1].push(cut);
    else runs.push([cut], []);
  return runs.filter(({ length }) => length <= MOST_UNLIKELY).flat();
}

function* atMarks(paragraph: string, rules: CutRules): Generator<Cut> {
  const isInsideQuotes = quoteTracker(paragraph);
  let start = 0;
  for (const { 0: marks, index } of paragraph.matchAll(MARKS)) {
    const before = paragraph.slice(Math.max(start, index - CONTEXT), index);
    if (STAND_INS.get(marks[0])?.test(before) === false) continue;
    const end = index + marks.length;
    const spacedEnd = endOf(TRAILERS_THEN_SPACE, paragraph, end);
    const closesQuote = paragraph[end] === '"' && isInsideQuotes(end);
    const at = spacedEnd ?? endOf(TRAILERS, paragraph, end + Number(closesQuote)) ?? end;
    const after = paragraph.slice(at, at + CONTEXT);
    const opening = index - start <= CONTEXT ? before.trim() : undefined;
    if (GOES_ON.test(after) || (marks === '.' && opening !== undefined && LABEL.test(opening))) continue;
    const endsLabel = marks === '.' && spacedEnd !== undefined && NAMED_LABEL.test(opening ?? '');
    const chance =
      endsLabel || QUOTATIVE.test(paragraph.slice(at - 1, at + 1))
        ? CHANCE.remote
        : spacedEnd === undefined
          ? chanceWithoutSpace(before, marks, after)
          : chanceBeforeSpace(before, paragraph.slice(index, at), onsetOf(after, rules), rules);
    if (chance > 0.5) start = at;
    yield { at, chance };
  }
}

/** `ending` is the marks and what trails them. */
function chanceBeforeSpace(before: string, ending: string, onset: Onset, rules: CutRules): number {
  if (ending === '.') return chanceAtDot(before, onset, rules);
  if (ending.startsWith('၊')) return CHANCE.remote;
  // An ellipsis, a shad and a typed colon also stand inside sentences.
  const isAmbiguous = /^(\. ?\.|…|།|:(?!:))/.test(ending);
  if (onset === 'small' && /^[.?!…:;]/.test(ending)) return CHANCE.remote;
  return isAmbiguous ? CHANCE.likely : CHANCE.sure;
}

function chanceWithoutSpace(before: string, marks: string, after: string): number {
  const around = before.slice(-1) + after.slice(0, 1);
  if (
    /^[.．:]$/.test(marks) &&
    /^[\p{N}\p{Script=Latin}]{2}$/u.test(around) &&
    !/^\p{Ll}\p{Lu}$/u.test(around)
  )
    return CHANCE.none;
  if (marks === '၊') return CHANCE.remote;
  if (/^[…།|;:]/.test(marks)) return CHANCE.unlikely;
  if (!/^[.?!]+$/.test(marks) || (!marks.includes('.') && IS_UNSPACED.test(around))) return CHANCE.sure;
  // A space was forgotten, or this is a name from a program.
  return /[\p{L}\p{M}]{3}$/u.test(before) && /^(\p{Lu}\p{Ll}|\p{Lo})/u.test(after)
    ? CHANCE.remote
    : CHANCE.none;
}

/** A break that was typed inside a paragraph sets lines apart, unless a sentence runs across it. */
function* atSoftBreaks(paragraph: string, rules: CutRules): Generator<Cut> {
  for (const { 0: space, index } of paragraph.matchAll(/(?<!\s)\s*\u2028\s*/g)) {
    const onset = onsetOf(paragraph.slice(index + space.length, index + space.length + CONTEXT), rules);
    const runsOn = onset === 'small' || /[,，、]/.test(paragraph[index - 1]);
    yield { at: index, chance: runsOn ? CHANCE.remote : CHANCE.doubtful };
  }
}

function* atSpaces(paragraph: string): Generator<Cut> {
  // Lao is written both with stops and without.
  if (!/[\u0e00-\u0fff]/.test(paragraph) || (/[\u0e80-\u0eff]/.test(paragraph) && endsInStop(paragraph)))
    return;
  for (const { index } of paragraph.matchAll(SPACES))
    yield { at: index, chance: SPACE_CHANCE, isUnmarked: true };
}

function onsetOf(after: string, { hasCapitals }: CutRules): Onset {
  // Dutch opens a sentence with 's or 't.
  const [, small, letter] = ONSET.exec(after.replace(/^\s+['’][stn][ -]/, '')) ?? [];
  if (small === undefined) return letter === undefined ? 'other' : 'capital';
  return hasCapitals && !/\p{Script=Georgian}/u.test(small) ? 'small' : 'capital';
}

function endOf(sticky: RegExp, text: string, from: number): number | undefined {
  sticky.lastIndex = from;
  return sticky.test(text) ? sticky.lastIndex : undefined;
}

/** Whether an odd number of straight quotes lie before a place. The places must come in order. */
function quoteTracker(text: string): (place: number) => boolean {
  let [at, isInside] = [0, false];
  return (place) => {
    for (; at < place; at++) if (text[at] === '"') isInside = !isInside;
    return isInside;
  };
}
