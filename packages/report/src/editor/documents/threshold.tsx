import type { VNode } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import { Pairing } from '../model/pairing.js';
import { counted, twoPlaces } from '../parts/text.js';
import type { ScreenProps } from '../screen.js';
import { stepping } from '../storage/intents.js';

const BINS = 20;

/** The histogram of the proposals, and the slider that cuts it. A whole drag is one step. */
export function Threshold({ project, pairing, act }: ScreenProps): VNode {
  const id = useId();
  const [dragged, setDragged] = useState<number>();
  const threshold = dragged ?? project.threshold;
  const { kept } = dragged === undefined ? pairing : new Pairing({ ...project, threshold });
  const wrong = Math.round(kept.reduce((sum, { score }) => sum + 1 - score, 0));
  const counts = useMemo(() => {
    const bins = new Array<number>(BINS).fill(0);
    for (const { score } of pairing.proposals) bins[Math.min(BINS - 1, Math.floor(score * BINS))]++;
    return bins;
  }, [pairing]);
  const settle = (value: number): void => {
    setDragged(undefined);
    act(
      stepping(() => ({
        label: `Set the threshold to ${twoPlaces(value)}`,
        changes: [{ kind: 'threshold', threshold: value }],
      })),
    );
  };
  return (
    <div class="threshold">
      <label for={id}>
        Threshold <b>{twoPlaces(threshold)}</b>
      </label>
      <div class="histogram" role="img" aria-label="Pairs by probability">
        {counts.map((count, bin) => (
          <div
            key={bin}
            title={`${twoPlaces(bin / BINS)}–${twoPlaces((bin + 1) / BINS)}: ${counted(count, 'pair')}`}
            style={{
              // Most pairs are sure, and on a linear scale their bar would flatten the doubtful ones.
              '--height': `${100 * Math.sqrt(count / Math.max(1, ...counts))}%`,
              '--below': `${100 * (threshold * BINS - bin)}%`,
            }}
          />
        ))}
      </div>
      <input
        id={id}
        type="range"
        min={0}
        max={1}
        step={0.01}
        value={threshold}
        onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => settle(currentTarget.valueAsNumber)}
      />
      <p>
        Keeps {counted(kept.length, 'pair')}; the model expects {counted(wrong, 'error')}.
      </p>
    </div>
  );
}
