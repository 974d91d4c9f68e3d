import type { VNode } from 'preact';
import { type DocumentPair, idsOf, type Project, pairOf } from '../model/project.js';
import { Button } from '../parts/button.js';
import { download } from '../parts/download.js';
import { counted } from '../parts/text.js';
import type { ScreenProps } from '../screen.js';

// Both files are JSON Lines, which holds any id exactly, and lets the files of several reviewers be joined.

function lineOf(project: Project, pair: DocumentPair, rest: object): string {
  const ids = idsOf(project, pair);
  return `${JSON.stringify({ source_id: ids.source, target_id: ids.target, ...rest })}\n`;
}

export function decisionsToText(project: Project): string {
  return Object.entries(project.decisions)
    .map(([key, decision]) => lineOf(project, pairOf(key), { decision }))
    .join('');
}

export function exportDecisions({ project, pairing: { decided }, act, say }: ScreenProps): void {
  act(() => ({ kind: 'exported', output: 'decisions' }));
  if (decided.length === 0) {
    say('There is no decision to export.');
    return;
  }
  download('reviewed.jsonl', decisionsToText(project));
  say(`Exported ${counted(decided.length, 'decision')}. Align again with --pairs reviewed.jsonl.`);
}

export function ExportDecisions(props: ScreenProps & { readonly class?: string }): VNode {
  const { project, pairing, say } = props;
  const exportPairs = (): void => {
    const lines = pairing.kept.map((pair) => lineOf(project, pair, { score: Number(pair.score.toFixed(6)) }));
    download('pairs.jsonl', lines.join(''));
    say(`Exported ${counted(lines.length, 'pair')} as pairs.jsonl.`);
  };
  return (
    <>
      <Button onPress={exportPairs}>Export pairs</Button>
      <Button class={props.class} onPress={() => exportDecisions(props)}>
        Export decisions
      </Button>
    </>
  );
}
