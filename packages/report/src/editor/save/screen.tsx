import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { ExportDecisions } from '../documents/exports.js';
import { type Fate, fatesOf, GOING_IN, memoryTable, type Omissions } from '../model/memory.js';
import { PROJECT_EXTENSION, projectToText } from '../model/project-file.js';
import { Button } from '../parts/button.js';
import { download } from '../parts/download.js';
import { counted } from '../parts/text.js';
import { useTask } from '../parts/use-task.js';
import type { SentenceProps } from '../sentences/screen.js';
import type { MemoryFormat } from '../tools.js';

const FORMATS: Record<MemoryFormat, readonly [name: string, use: string]> = {
  tmx: ['TMX', 'A memory for any translation tool'],
  xlsx: ['XLSX', 'A spreadsheet'],
  xliff: ['XLIFF', 'A bilingual file'],
  csv: ['CSV', 'A plain table'],
  parallel: ['Parallel text', 'Two files, line for line'],
};

const FATES: Record<Fate, string> = {
  confirmed: 'confirmed',
  edited: 'edited by you',
  sure: 'sure',
  doubtful: 'doubtful, but likely',
  unpaired: 'with one side only',
  unlikely: 'left out until you confirm them',
  unconfirmed: 'not confirmed',
  warned: 'with a warning',
  repeat: 'repeating an earlier row',
};

const OMISSIONS: Record<keyof Omissions, string> = {
  unconfirmed: 'Only confirmed rows',
  warned: 'Leave out unconfirmed rows with a warning',
  repeat: 'Leave out repeats',
};

export function SaveScreen(props: SentenceProps): VNode {
  const { project, pairing, tools, kept, warnings, act, say } = props;
  const [format, setFormat] = useState<MemoryFormat>('tmx');
  const [omit, setOmit] = useState<Omissions>({});
  const task = useTask();
  const rows = useMemo(() => project.rows.filter(({ pair }) => kept.has(pair)), [project.rows, kept]);
  const fates = useMemo(
    () => fatesOf(rows, project.sentenceThreshold, omit, (row) => warnings.of(row).length > 0),
    [rows, omit, warnings],
  );
  const units = rows.filter((_, at) => GOING_IN.includes(fates[at]));
  const unmatched = pairing.unmatched('source').length + pairing.unmatched('target').length;
  const stem = `${project.name}.${project.languages.source}-${project.languages.target}`;
  const isChecking = omit.warned && !warnings.isComplete;

  const saveMemory = (): Promise<boolean> =>
    task.run('Writing the memory', async (signal) => {
      const { files, notes } = await tools.call(
        (remote) => remote.write(memoryTable(project, units), format),
        signal,
      );
      for (const { suffix, content } of files) download(stem + suffix, content);
      act((now) => (now === project ? { kind: 'exported', output: 'memory' } : ''));
      const names = files.map(({ suffix }) => stem + suffix).join(' and ');
      say([`Exported ${counted(units.length, 'unit')} as ${names}.`, ...notes].join(' '));
    });
  const saveProject = (): void => {
    download(stem + PROJECT_EXTENSION, projectToText(project));
    say(`Saved the project as ${stem}${PROJECT_EXTENSION}.`);
  };
  const tally = (isIn: boolean): VNode[] =>
    (Object.keys(FATES) as Fate[])
      .filter((fate) => GOING_IN.includes(fate) === isIn && fates.includes(fate))
      .map((fate) => (
        <li key={fate}>
          <b>{fates.filter((other) => other === fate).length.toLocaleString('en')}</b> {FATES[fate]}
        </li>
      ));

  return (
    <div class="screen save">
      <section class="card">
        <h2>Translation memory</h2>
        <div class="tally">
          <section class="in" aria-label="Going in">
            <h3>{counted(units.length, 'unit')} in</h3>
            <ul>{tally(true)}</ul>
          </section>
          <section aria-label="Staying out">
            <h3>{counted(rows.length - units.length, 'row')} out</h3>
            <ul>
              {tally(false)}
              {unmatched > 0 && <li>and {counted(unmatched, 'document')} with no mate</li>}
            </ul>
          </section>
        </div>
        <fieldset class="omissions" aria-label="What to leave out">
          {(Object.keys(OMISSIONS) as (keyof Omissions)[]).map((key) => (
            <label key={key}>
              <input
                type="checkbox"
                checked={omit[key]}
                onChange={() => setOmit({ ...omit, [key]: !omit[key] })}
              />
              {OMISSIONS[key]}
            </label>
          ))}
        </fieldset>
        <fieldset class="formats" aria-label="Format">
          {(Object.keys(FORMATS) as MemoryFormat[]).map((each) => (
            <label key={each}>
              <input type="radio" name="format" checked={each === format} onChange={() => setFormat(each)} />
              <b>{FORMATS[each][0]}</b> <small>{FORMATS[each][1]}</small>
            </label>
          ))}
        </fieldset>
        <Button class="primary large" isOnce isOff={units.length === 0 || isChecking} onPress={saveMemory}>
          {isChecking ? 'Checking the rows…' : `Download ${FORMATS[format][0]}`}
        </Button>
      </section>
      <section class="card aside">
        <h2>Project file</h2>
        <p>
          This browser keeps your work as you go. A project file takes it to another computer, or to a
          colleague.
        </p>
        <Button onPress={saveProject}>Save project</Button>
      </section>
      <section class="card aside">
        <h2>Pairs of documents</h2>
        <p>The ids of the kept pairs, or your decisions on them, as JSON Lines for the command line.</p>
        <ExportDecisions {...props} />
      </section>
      {task.view}
    </div>
  );
}
