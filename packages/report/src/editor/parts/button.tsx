import type { ComponentChildren, VNode } from 'preact';

interface Props {
  readonly onPress: () => void;
  readonly children: ComponentChildren;
  readonly class?: string;
  /** Its name, where its content is not words. */
  readonly label?: string;
  readonly hint?: string;
  /** The key to show on it. */
  readonly shortcut?: string;
  /** It keeps the keyboard's focus, which a button that is really disabled would drop. */
  readonly isOff?: boolean;
  /** It ignores a double click's second half and a held key, which would act on what nobody has seen. */
  readonly isOnce?: boolean;
}

export function Button({
  onPress,
  children,
  label,
  hint = label,
  shortcut,
  isOff,
  isOnce,
  ...rest
}: Props): VNode {
  return (
    <button
      type="button"
      class={rest.class}
      title={hint}
      aria-label={label}
      aria-disabled={isOff}
      onClick={({ detail }) => isOff || (isOnce && detail > 1) || onPress()}
      onKeyDown={(event) => isOnce && event.repeat && event.key === 'Enter' && event.preventDefault()}
    >
      {children}
      {shortcut && (
        <span aria-hidden="true">
          <kbd>{shortcut}</kbd>
        </span>
      )}
    </button>
  );
}
