import type { WebPage } from '@isogloss/core';

/** Few tags matter here, and a second parse of the whole page would double the time. */
const TAGS = /<!--.*?(?:-->|$)|<(?:html|base|link|a)\s[^<>]*>/gis;
const TELLING = /^<(?:html|base|.*\bhreflang\s*=)/is;
const LINK_VALUES = /<([^<>]*)>[^<]*/g;

/**
 * What a page says of itself, in its markup and in the fields of its HTTP header. `x-default` names no
 * translation, but the page for visitors of all other languages.
 */
export async function declarationsOf(
  url: string,
  html: string,
  fields: ReadonlyMap<string, string>,
): Promise<WebPage> {
  const { Parser } = await import('htmlparser2');
  const links: string[] = [];
  let base: string | undefined;
  let language: string | undefined;
  const parser = new Parser({
    onopentag(name, { href, hreflang, lang, 'xml:lang': xmlLang }) {
      if (name === 'html') language ??= lang ?? xmlLang;
      else if (name === 'base') base ??= resolved(href, url);
      else if (href && hreflang && hreflang.toLowerCase() !== 'x-default') links.push(href);
    },
  });
  for (const [tag] of html.matchAll(TAGS)) if (TELLING.test(tag)) parser.parseComplete(tag);
  const inHeader = [...(fields.get('link') ?? '').matchAll(LINK_VALUES)]
    .filter(([value]) => /;\s*hreflang\s*=(?!\s*"?x-default)/i.test(value))
    .map(([, href]) => resolved(href, url));
  const alternates = [resolved(url, url), ...links.map((href) => resolved(href, base ?? url)), ...inHeader];
  return {
    alternates: [...new Set(alternates.filter((address) => address !== undefined))],
    language: language || fields.get('content-language'),
  };
}

/** One spelling for each address, without its fragment. */
export function resolved(href: string | undefined, base: string): string | undefined {
  return href !== undefined && URL.canParse(href, base)
    ? new URL(href, base).href.split('#', 1)[0]
    : undefined;
}
