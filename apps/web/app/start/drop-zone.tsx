import { Button } from '@isogloss/report/editor';
import type { ComponentChildren, JSX, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { dropped, type Offered, picked } from './files.js';

interface Props {
  readonly isSmall: boolean;
  readonly onFiles: (files: Promise<Offered[]>) => void;
  /** Further buttons. */
  readonly children: ComponentChildren;
}

/** The whole window takes a drop, and this shows it. */
export function DropZone({ isSmall, onFiles, children }: Props): VNode {
  const [isOver, setOver] = useState(false);
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('dragover', () => setOver(true), { signal });
    addEventListener('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null), { signal });
    const drop = ({ dataTransfer }: DragEvent): void => {
      setOver(false);
      if (dataTransfer?.types.includes('Files') && !document.querySelector('dialog'))
        onFiles(dropped(dataTransfer));
    };
    addEventListener('drop', drop, { signal });
    return () => listening.abort();
  }, []);
  const take = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void => {
    onFiles(Promise.resolve(picked(currentTarget.files ?? [])));
    currentTarget.value = '';
  };
  return (
    <section class={`drop ${isSmall ? 'small' : ''} ${isOver ? 'over' : ''}`} aria-label="Add files">
      <h2>{isSmall ? 'Drop more files or folders' : 'Drop files or folders here'}</h2>
      {!isSmall && (
        <p>
          Both languages together, under any names: Word, PDF, PowerPoint, Excel, OpenDocument, web pages,
          EPUB, subtitles or text. Or a memory to clean, such as TMX or XLIFF, or a saved project.
        </p>
      )}
      <div>
        <Button class={isSmall ? undefined : 'primary'} onPress={() => files.current?.click()}>
          Choose files
        </Button>
        <Button onPress={() => folder.current?.click()}>Choose a folder</Button>
        {children}
      </div>
      <input ref={files} type="file" multiple hidden onChange={take} />
      <input ref={folder} type="file" hidden onChange={take} {...{ webkitdirectory: true }} />
    </section>
  );
}
