import { type Batch, primaryLanguage } from '@isogloss/core';
import * as stopword from 'stopword/dist/stopword.esm.min.mjs';

/** The lists go by three-letter codes. */
const LIST_NAMES = new Map(
  `af:afr ar:ara bg:bul bn:ben br:bre ca:cat cs:ces da:dan de:deu el:ell en:eng eo:epo es:spa et:est eu:eus
  fa:fas fi:fin fil:tgl fr:fra ga:gle gl:glg gu:guj ha:hau he:heb hi:hin hr:hrv hu:hun hy:hye id:ind it:ita ja:jpn
  ko:kor ku:kur la:lat lt:lit lv:lav mr:mar ms:msa my:mya nb:nob nl:nld no:nob pa:panGu pl:pol pt:por ro:ron
  ru:rus sk:slk sl:slv so:som st:sot sv:swe sw:swa th:tha tr:tur uk:ukr ur:urd vi:vie yo:yor zh:zho
  zu:zul`
    .split(/\s+/)
    .map((entry) => entry.split(':') as [string, string]),
);

export function stopListOf(tag: string): string[] | undefined {
  const language = primaryLanguage(tag);
  const list: unknown = Reflect.get(stopword, LIST_NAMES.get(language) ?? language);
  return Array.isArray(list) ? list : undefined;
}

/** The stop words of a batch's language as its tokeniser spells them, or undefined if none fit. */
export function stopWordsOf(batch: Batch): string[] | undefined {
  // The words of a listed phrase need not be stop words themselves.
  return stopListOf(batch.language)
    ?.map((entry) => batch.tokenize(entry))
    .flatMap((found) => (found.length === 1 ? found : []));
}
