import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { ExportDecisions } from './documents/exports.js';
import { DocumentsScreen } from './documents/screen.js';
import { Help, Notes, Warnings } from './help.js';
import type { Change, State } from './model/history.js';
import { Pairing } from './model/pairing.js';
import { keyOf } from './model/project.js';
import { alignPairs } from './model/realign.js';
import { Button } from './parts/button.js';
import { focusList } from './parts/controls.js';
import { useKeys } from './parts/keys.js';
import { Logo } from './parts/labels.js';
import { counted } from './parts/text.js';
import { useTask } from './parts/use-task.js';
import type { WorkerClient } from './parts/worker-client.js';
import { SaveScreen } from './save/screen.js';
import type { ScreenProps } from './screen.js';
import { SentencesScreen } from './sentences/screen.js';
import { useWarnings } from './sentences/warnings.js';
import type { Session } from './storage/session.js';
import { useSession } from './storage/use-session.js';
import type { SentenceTools } from './tools.js';

const SCREENS = ['Documents', 'Sentences', 'Save'] as const;
type Screen = (typeof SCREENS)[number];

export interface EditorProps {
  readonly session: Session;
  /** Without them, only pairs of documents can be reviewed. */
  readonly tools?: WorkerClient<SentenceTools>;
  /** Leaves for the list of projects, where there is one. */
  readonly onClose?: () => void;
  /** Banners, for under the header. */
  readonly children?: ComponentChildren;
}

/** Reviews pairs of documents, mends their sentences, and saves the memory. */
export function Editor({ session, tools, onClose, children }: EditorProps): VNode {
  const state = useSession(session);
  const { project } = state;
  const pairing = useMemo(() => new Pairing(project), [project.decisions, project.threshold]);
  const kept = useMemo(() => new Set(pairing.kept.map(keyOf)), [pairing]);
  const unaligned = useMemo(() => {
    const aligned = new Set(project.aligned);
    return [...kept].filter((pair) => !aligned.has(pair));
  }, [kept, project.aligned]);
  const [screen, setScreen] = useState<Screen>(() =>
    tools && isSettled(state, pairing) ? 'Sentences' : 'Documents',
  );
  const [message, say] = useState('');
  const [revisited, setRevisited] = useState<Change>();
  const [dialog, setDialog] = useState<'help' | 'notes'>();
  const warnings = useWarnings(project, tools);
  const task = useTask();

  const act: ScreenProps['act'] = (intent) => {
    const outcome = session.record(intent);
    if (typeof outcome === 'string') say(outcome);
    if (typeof outcome === 'string' || outcome.kind !== 'step') return undefined;
    say(`${outcome.step.label}.`);
    return outcome.step.changes[0];
  };

  const travel = (kind: 'undo' | 'redo'): void => {
    const step = session.state[kind]?.step;
    say(
      step === undefined
        ? `There is nothing to ${kind}.`
        : `${kind === 'undo' ? 'Undone' : 'Redone'}: ${step.label}.`,
    );
    if (step === undefined) return;
    session.record(() => ({ kind }));
    setRevisited(step.changes[0]);
    setScreen(step.changes[0].kind === 'rows' ? 'Sentences' : 'Documents');
  };
  const [undo, redo] = [() => travel('undo'), () => travel('redo')];

  const needsAligning = screen !== 'Documents' && unaligned.length > 0;
  useEffect(() => {
    if (!needsAligning || tools === undefined) return;
    task
      .run(
        `Aligning the sentences of ${counted(unaligned.length, 'new pair')}`,
        async (signal, onProgress) => {
          const entry = await alignPairs(project, unaligned, (request) =>
            tools.call((remote) => remote.align(request, onProgress), signal),
          );
          session.record(() => entry);
        },
      )
      .then((isDone) => isDone || setScreen('Documents'));
  }, [needsAligning && unaligned.join()]);

  useLayoutEffect(focusList, [screen]);
  useKeys(
    {},
    {
      'Ctrl+z': undo,
      u: undo,
      'Ctrl+Shift+z': redo,
      'Ctrl+y': redo,
      'Shift+u': redo,
      '?': () => setDialog('help'),
      ...(tools && { 'Ctrl+s': () => setScreen('Save') }),
    },
  );

  const propsOf = (own: Screen): ScreenProps => ({
    project,
    pairing,
    revisited,
    act,
    say,
    isActive: screen === own,
  });
  return (
    <div class="editor" data-stored={session.isStored}>
      <header>
        {onClose ? (
          <Button class="quiet home" label="Projects" onPress={onClose}>
            <Logo /> <span>Projects</span>
          </Button>
        ) : (
          <Logo />
        )}
        <h1>
          <bdi>{project.name}</bdi> <small>{Object.values(project.languages).join(' → ')}</small>
        </h1>
        {tools && (
          <nav aria-label="Steps">
            {SCREENS.map((each) => (
              <button key={each} type="button" aria-current={each === screen} onClick={() => setScreen(each)}>
                {each}
              </button>
            ))}
          </nav>
        )}
        <p class="exported">{describeExport(state, tools !== undefined)}</p>
        <Button class="quiet" hint={state.undo?.step.label} isOff={!state.undo} onPress={undo}>
          Undo
        </Button>
        <Button class="quiet" hint={state.redo?.step.label} isOff={!state.redo} onPress={redo}>
          Redo
        </Button>
        {!tools && <ExportDecisions {...propsOf('Documents')} class="primary" />}
      </header>
      {session.isFailing && (
        <p class="banner" role="alert">
          This browser does not let the page store your work. Export it before you close or reload the page.
        </p>
      )}
      {session.conflict && (
        <p class="banner" role="alert">
          {session.conflict}
        </p>
      )}
      {children}
      <Warnings notes={project.notes} />
      <main>
        <DocumentsScreen {...propsOf('Documents')} />
        {tools && <SentencesScreen {...propsOf('Sentences')} tools={tools} kept={kept} warnings={warnings} />}
        {tools && screen === 'Save' && (
          <SaveScreen {...propsOf('Save')} tools={tools} kept={kept} warnings={warnings} />
        )}
      </main>
      <footer>
        <p role="status">{message}</p>
        {project.notes.length > 0 && (
          <Button class="quiet noted" onPress={() => setDialog('notes')}>
            {counted(project.notes.length, 'note')}
          </Button>
        )}
        <Button class="quiet" shortcut="?" onPress={() => setDialog('help')}>
          Keys
        </Button>
      </footer>
      {dialog === 'help' && <Help hasSentences={tools !== undefined} onClose={() => setDialog(undefined)} />}
      {dialog === 'notes' && <Notes notes={project.notes} onClose={() => setDialog(undefined)} />}
      {task.view}
    </div>
  );
}

/** Whether the work has gone on to the sentences, or the documents leave nothing to decide. */
function isSettled({ project, undo }: State, pairing: Pairing): boolean {
  if (undo !== undefined) return undo.step.changes[0].kind === 'rows';
  return project.rows.length > 0 && pairing.isClear;
}

function describeExport({ unexported, hasMemory }: State, hasSentences: boolean): string {
  if (hasSentences && !hasMemory) return 'Not exported yet';
  const { length } = hasSentences ? unexported.memory : unexported.decisions;
  if (length > 0) return `${counted(length, hasSentences ? 'change' : 'decision')} not exported`;
  return hasSentences ? 'All exported' : 'Nothing new to export';
}
