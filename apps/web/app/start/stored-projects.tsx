import { Button, Dialog, listProjects, removeProject, type Summary } from '@isogloss/report/editor';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

export function StoredProjects(): VNode | null {
  const [projects, setProjects] = useState<readonly Summary[]>([]);
  const [doomed, setDoomed] = useState<Summary>();
  // Where storage is forbidden there is nothing to list, and the editor will say so.
  const refresh = (): Promise<void> => listProjects().then(setProjects, () => {});
  useEffect(() => void refresh(), []);
  if (projects.length === 0) return null;
  const remove = async ({ id }: Summary): Promise<void> => {
    setDoomed(undefined);
    await removeProject(id);
    await refresh();
  };
  return (
    <section class="card group">
      <header>
        <h3>Projects in this browser</h3>
      </header>
      <ul>
        {projects.map((project) => (
          <li key={project.id}>
            <div>
              <a class="line" href={`#project=${project.id}`}>
                {project.name}
              </a>
              <small>
                {Object.values(project.languages).join(' → ')} · {WHEN.format(project.changed)}
              </small>
            </div>
            {!project.isExported && <small class="warn">not exported</small>}
            <Button class="quiet" label={`Delete ${project.name}`} onPress={() => setDoomed(project)}>
              Delete
            </Button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog
          title={`Delete ${doomed.name}?`}
          action="Keep it"
          onClose={() => setDoomed(undefined)}
          otherActions={
            <Button class="reject" isOnce onPress={() => remove(doomed)}>
              Delete it
            </Button>
          }
        >
          <p>
            Its texts and your changes will be gone from this browser.{' '}
            {!doomed.isExported && 'It has work that is not exported.'}
          </p>
        </Dialog>
      )}
    </section>
  );
}
