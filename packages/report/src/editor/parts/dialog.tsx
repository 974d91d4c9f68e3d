import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.js';

interface Props {
  readonly title: string;
  /** The label of the button that closes it, as Escape does. */
  readonly action: string;
  readonly onClose: () => void;
  readonly otherActions?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Dialog({ title, action, onClose, otherActions, children }: Props): VNode {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = box.current;
    dialog?.showModal();
    // Closing gives the focus back to where it was, and removing does not.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={box} aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
      <div class="actions">
        <Button onPress={onClose} isOnce>
          {action}
        </Button>
        {otherActions}
      </div>
    </dialog>
  );
}
