import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { decisionsToText } from '../../editor/documents/exports.js';
import { carryOver } from '../../editor/model/carry-over.js';
import { replay } from '../../editor/model/history.js';
import type { Project } from '../../editor/model/project.js';
import { PROJECT_EXTENSION, projectToText } from '../../editor/model/project-file.js';
import { Button } from '../../editor/parts/button.js';
import { download } from '../../editor/parts/download.js';
import { counted } from '../../editor/parts/text.js';
import type { Session } from '../../editor/storage/session.js';
import { listProjects, loadJournal, removeProject } from '../../editor/storage/store.js';

interface Work {
  readonly id: string;
  readonly project: Project;
  /** What was carried over from it. */
  readonly carried?: string;
  readonly lost: number;
}

/**
 * Finds the work on the pages that this file has replaced. A page that is new takes over the latest. Work that had
 * no place here stays in storage until the user discards it.
 */
export async function takeEarlierWork(
  session: Session,
  ownId: string,
  { isNew, hasSentences }: { readonly isNew: boolean; readonly hasSentences: boolean },
): Promise<Work[]> {
  const replaced = (await listProjects()).filter(
    ({ id, place }) => id !== ownId && place === location.pathname,
  );
  const found: Work[] = [];
  for (const [age, { id }] of replaced.entries()) {
    const journal = await loadJournal(id);
    if (journal === undefined) continue;
    const state = replay(journal.began, journal.entries);
    const { entries, count, label, lost } = carryOver(
      journal.began,
      state,
      session.state.project,
      hasSentences,
    );
    const isTaken = isNew && age === 0;
    if (isTaken) for (const entry of entries) session.record(() => entry);
    const work = {
      id,
      project: state.project,
      carried: isTaken ? label : undefined,
      lost: lost + (isTaken ? 0 : count),
    };
    await session.sync();
    if (work.lost === 0 && session.isStored) await removeProject(id);
    if (work.lost > 0 || work.carried !== undefined) found.push(work);
  }
  return found;
}

export function EarlierWork({ id, project, carried, lost }: Work): VNode | null {
  const [isClosed, setClosed] = useState(false);
  if (isClosed) return null;
  const save = (): void =>
    project.rows.length > 0
      ? download(`earlier${PROJECT_EXTENSION}`, projectToText(project))
      : download('earlier.jsonl', decisionsToText(project));
  return (
    <div class="banner" role="alert">
      <p>
        {carried && `${carried}. `}
        {lost > 0 &&
          `The earlier page has work on ${counted(lost, 'pair')} that is not here, as where a document has changed or gone.`}
      </p>
      {lost > 0 && <Button onPress={save}>Download it</Button>}
      <Button onPress={() => removeProject(id).then(() => setClosed(true))}>
        {lost > 0 ? 'Discard it' : 'Close'}
      </Button>
    </div>
  );
}
