import { SIDES, type Side } from '@isogloss/core';
import type { JSX, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Verdict } from '../../review/review.js';
import type { Standing } from '../model/pairing.js';
import type { Candidate, Project } from '../model/project.js';
import { Button } from '../parts/button.js';
import { Id, languageName } from '../parts/labels.js';
import { markWords } from '../parts/marks.js';
import { CHARACTERS_SHOWN, counted, directionOf, shortened, twoPlaces } from '../parts/text.js';
import type { ScreenProps } from '../screen.js';
import { Opening, Score } from './lists.js';
import { type Item, isPair } from './views.js';

const STANDINGS: Record<Exclude<Standing, 'open'>, string> = {
  accept: 'Accepted',
  reject: 'Rejected',
  taken: 'One of these is in another accepted pair',
};

const NO_EVIDENCE: Candidate['evidence'] = [];

/** Steps of the golden angle keep the colours of the strongest words far apart. */
const colourOf = (word: number): JSX.CSSProperties => ({ '--hue': String((95 + 137.5 * word) % 360) });

interface Props extends ScreenProps {
  readonly shown: Item;
  readonly onJudge: (verdict?: Verdict) => void;
  readonly onCandidate: (rank: number) => void;
}

/** A pair side by side, with its evidence and its source's other candidates. */
export function Detail(props: Props): VNode {
  const { project, pairing, shown, onJudge, onCandidate } = props;
  const candidate = pairing.candidateAt(shown);
  const candidates = pairing.candidatesOf(shown.source);
  const evidence = candidate?.evidence ?? NO_EVIDENCE;
  const standing = isPair(shown) ? pairing.standingOf(shown) : undefined;
  return (
    <div class="detail">
      <div class="verdict">
        {candidate && <b title="The probability that the pair is right">{twoPlaces(candidate.score)}</b>}
        <p class={standing}>
          {standing === undefined || standing === 'open' ? describeOpen(props) : STANDINGS[standing]}
        </p>
        <Button class="accept" shortcut="A" isOnce isOff={!standing} onPress={() => onJudge('accept')}>
          Accept
        </Button>
        <Button class="reject" shortcut="R" isOnce isOff={!standing} onPress={() => onJudge('reject')}>
          Reject
        </Button>
        <Button shortcut="C" isOff={standing !== 'accept' && standing !== 'reject'} onPress={() => onJudge()}>
          Clear
        </Button>
      </div>
      <div class="texts">
        {SIDES.map((side) => (
          // While its key stays, a text keeps its reading position.
          <Text
            key={`${side} ${shown[side]}`}
            project={project}
            side={side}
            at={shown[side]}
            evidence={evidence}
          />
        ))}
      </div>
      {evidence.length > 0 && (
        <ul class="evidence" aria-label="Evidence">
          {evidence.map(([source, target], word) => (
            <li key={source} style={colourOf(word)}>
              <bdi lang={project.languages.source}>{source}</bdi> ↔{' '}
              <bdi lang={project.languages.target}>{target}</bdi>
            </li>
          ))}
        </ul>
      )}
      {candidates.length > 1 && (
        <section class="candidates">
          <h2>Candidates for this source</h2>
          {candidates.map((other, rank) => (
            <button
              key={rank}
              type="button"
              aria-pressed={other === candidate}
              onClick={() => onCandidate(rank)}
            >
              <kbd>{rank + 1}</kbd>
              <Score pairing={pairing} pair={other} />
              <Opening project={project} side="target" at={other.target} />
              <Id>{project.documents.target[other.target].id}</Id>
            </button>
          ))}
        </section>
      )}
    </div>
  );
}

function describeOpen({ project, pairing, shown }: Props): string {
  const candidate = pairing.candidateAt(shown);
  if (!isPair(shown)) return 'Unmatched';
  if (candidate === undefined) return 'Your own pairing';
  if (candidate !== pairing.candidatesOf(shown.source)[0]) return 'A runner-up';
  return candidate.score >= project.threshold ? 'Proposed' : 'Proposed, but below the threshold';
}

interface TextProps {
  readonly project: Project;
  readonly side: Side;
  readonly at: number | undefined;
  readonly evidence: Candidate['evidence'];
}

function Text({ project: { documents, languages }, side, at, evidence }: TextProps): VNode {
  const lang = languages[side];
  const document = useMemo(
    () => (at === undefined ? undefined : shortened(documents[side][at], CHARACTERS_SHOWN)),
    [at],
  );
  const paragraphs = useMemo(() => {
    const words = evidence.map((pair) => pair[SIDES.indexOf(side)]);
    return document?.text.split('\n').map((paragraph, line) => (
      <p key={line} dir={directionOf(paragraph)}>
        {markWords(paragraph, words).map(({ text, word }, place) =>
          word === undefined ? (
            text
          ) : (
            <mark key={place} style={colourOf(word)} title={evidence[word].join(' ↔ ')}>
              {text}
            </mark>
          ),
        )}
      </p>
    ));
  }, [document, evidence]);
  return (
    <article aria-label={languageName(lang)}>
      <h2>
        <b class="language">{lang}</b>
        {document && <Id>{document.id}</Id>}
      </h2>
      {document === undefined ? (
        <p class="empty">Pick a document in {languageName(lang)}.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div class="text" lang={lang} tabIndex={0}>
          {paragraphs}
        </div>
      )}
      {document?.omitted ? (
        <p class="cut">{counted(document.omitted, 'more character')} not shown</p>
      ) : undefined}
    </article>
  );
}
