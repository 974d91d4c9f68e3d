import { primaryLanguage } from '@isogloss/core';

/** A scheme is optional, since a mirror on disk has the host as its first folder. */
const HOST = /^(?:(?:[a-z][a-z\d+.-]*:)?\/\/(?:[^/?#@]*@)?([^/?#]+)|([^/?#\s]+)(?=\/))/i;

/** The site of an address. `www.` and the job's languages are no part of it: fr.example.org is example.org. */
export function hostOf(address: string, languages: readonly string[]): string | undefined {
  const [, named, folder] = HOST.exec(address) ?? [];
  const labels = (named ?? folder)
    ?.toLowerCase()
    .replace(/\.?(:\d+)?$/, '')
    .split('.');
  if (labels === undefined) return undefined;
  const codes = languages.map(primaryLanguage);
  while (labels.length > 2 && (/^www\d?$/.test(labels[0]) || codes.includes(labels[0].split('-')[0])))
    labels.shift();
  return labels.join('.');
}

/** The host of a web address alone. A path in a folder has none. */
export function webHostOf(address: string): string | undefined {
  return HOST.exec(address)?.[1];
}

export function withoutWebHost(address: string): string {
  return webHostOf(address) === undefined ? address : address.replace(HOST, '');
}
