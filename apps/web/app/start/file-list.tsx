import type { Sides } from '@isogloss/core';
import { Button, counted, Id, languageName } from '@isogloss/report/editor';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Item } from '../../worker/api.js';
import { LanguageSelect } from './languages.js';
import { sideOf } from './plan.js';

/** How many of a group are listed at first, and how many more at each asking. */
const [FIRST, MORE] = [6, 200];

interface Props {
  readonly items: readonly Item[];
  readonly languages: Sides<string>;
  readonly onChange: (items: readonly Item[]) => void;
}

/** The files by language, with those that need a look first. */
export function FileList({ items, languages, onChange }: Props): VNode {
  const groups = new Map<string, Item[]>([['unread', []]]);
  for (const item of items) {
    const key = item.kind === 'document' ? `in ${item.language}` : item.kind;
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      ?.push(item);
  }
  return (
    <>
      {[...groups].map(
        ([key, members]) =>
          members.length > 0 && <Group key={key} {...{ items, languages, onChange, members }} />,
      )}
      <Button class="quiet" onPress={() => onChange([])}>
        Remove all
      </Button>
    </>
  );
}

function Group({
  items,
  languages,
  onChange,
  members,
}: Props & { readonly members: readonly Item[] }): VNode {
  const [shown, setShown] = useState(FIRST);
  const [first] = members;
  const isUnused = first.kind === 'document' && sideOf(first.language, languages) === undefined;
  const title =
    first.kind === 'document'
      ? languageName(first.language) || 'Language unknown'
      : { memory: 'Memories', unread: 'Could not be read' }[first.kind];
  const languageOf = (changed: readonly Item[], label: string): VNode | false =>
    first.kind === 'document' && (
      <LanguageSelect
        label={label}
        value={first.language}
        likely={Object.values(languages).filter(Boolean)}
        onChange={(language) => {
          const chosen = new Set(changed);
          onChange(items.map((item) => (chosen.has(item) ? { ...item, language, isSure: true } : item)));
        }}
      />
    );
  const isUnsure = (item: Item): boolean => item.kind === 'document' && !item.isSure;
  const listed = members.toSorted((a, b) => Number(isUnsure(b)) - Number(isUnsure(a))).slice(0, shown);
  return (
    <section class={`group ${first.kind}`} aria-label={title}>
      <header>
        <h3>
          {title} <small>{counted(members.length, 'file')}</small>
          {isUnused && <small class="warn">not used: neither source nor target</small>}
        </h3>
        {members.length > 1 && languageOf(members, `The language of all ${members.length} files`)}
      </header>
      <ul>
        {listed.map((item) => (
          <li key={item.id}>
            <div>
              <Id>{item.id}</Id>
              <small class={item.kind === 'unread' ? undefined : 'line'}>
                <bdi>{describe(item)}</bdi>
              </small>
              {item.notes.map((note) => (
                <small key={note} class="warn">
                  {note}
                </small>
              ))}
            </div>
            {isUnsure(item) && <small class="warn">check</small>}
            {languageOf([item], `The language of ${item.id}`)}
            <Button
              class="quiet"
              label={`Remove ${item.id}`}
              isOnce
              onPress={() => onChange(items.filter((other) => other !== item))}
            >
              ✕
            </Button>
          </li>
        ))}
      </ul>
      {members.length > shown && (
        <Button class="quiet" onPress={() => setShown(shown + MORE)}>
          Show {Math.min(MORE, members.length - shown)} more
        </Button>
      )}
    </section>
  );
}

function describe(item: Item): string {
  if (item.kind === 'unread') return item.reason;
  if (item.kind === 'document') return item.text.slice(0, 160).replace(/\s+/g, ' ');
  return [counted(item.units, 'unit'), ...Object.values(item.languages).map(languageName)].join(' · ');
}
