const wordsOf = (list: string): string[] => list.trim().split(/\s+/);

/** They stand before a name or a number, in so many languages that they hold for all. */
const COMMON = wordsOf(`
  mr mrs ms dr gen prof st sr sra mme mlle ing vs cf viz approx ca fig figs eq vol vols pp sec chap tel nr tab
  max min dept abs resp ref`);

/** Those that lead on to another word. A word that is also common without a dot is left out. */
const BY_LANGUAGE = new Map(
  Object.entries({
    en: `col lt sgt capt cpl maj adm rev hon gov sen rep pres supt det insp messrs mt ft ave blvd rd ch para
         incl excl esp ed eds univ assn jan feb apr aug sep sept oct nov dec`,
    de: `hr hrn fr bzw vgl ggf evtl inkl exkl zzgl sog abb abt mio mrd tsd bzgl gem lt str kap bd anm bspw geb
         gest dipl hl ziff rn allg insb mind`,
    fr: 'mm mgr mmes ste env av bd apr ex chap éd art al janv févr avr juil sept oct nov déc cit réf tél',
    es: 'srta sres dra dña lic ud uds vd ej pág págs núm art cap avda av aprox gral sto sta dpto pza excmo',
    pt: 'dra srta exmo exma eng pág págs art cap av aprox ex núm séc sto sta',
    it: 'sig sigg dott avv arch geom rag on egr gent pag pagg art cap es cfr ecc',
    nl: 'dhr mevr mw drs ir bijv bv blz afb art evt incl excl zgn ong vnl mln mld',
    sv: 'kl ang resp enl inkl exkl jfr kap sid forts',
    da: 'hr fr kl bl ang evt inkl ekskl jf kap mio mia pga vedr',
    nb: 'hr kl bl ang evt inkl ekskl jf kap mill mrd pga vedr',
    fi: 'esim ks vrt klo mm ns prof tri os huom milj mrd',
    pl: 'im ul al pl np tzw tj tzn inż mgr hab doc ks św płk godz ok str rys art ust pkt tys woj zob por',
    cs: 'např tzv tj tzn mgr bc doc judr mudr phdr ul nám sv str obr odst písm čl tis mil mld popř',
    sk: 'napr tzv tj tzn mgr bc doc judr mudr phdr ul nám sv str obr ods písm čl tis mil mld',
    hu: 'pl ill kb id ifj özv ún vö ld krt sz',
    ro: 'dl dna dra str bd art alin pag ex aprox',
    hr: 'npr tzv tj gđa ul sv str čl br god',
    sl: 'npr tj oz gl ul sv str št',
    tr: 'doç yrd av sn örn bkz cad sok mah',
    el: 'κ κα δρ σελ αρ βλ εκ δισ κεφ εικ τηλ αγ',
    ru: 'ул им пр просп пер пл рис табл стр см ср гл ст напр проф акад доц тов св оз пос обл кв тыс',
    uk: 'вул ім просп пров пл рис табл стор див напр проф акад доц св обл кв тис',
    bg: 'ул бул пл напр проф доц инж стр вж чл ал св гр хил',
  }).map(([language, list]) => [language, wordsOf(list)]),
);

/** They close a phrase, and so often a sentence. */
const TRAILING = new Set(wordsOf('inc ltd co corp bros plc jr jnr snr al cie gmbh'));

/** Languages in which "3." is "third". */
const DOTTED_ORDINALS = new Set(
  wordsOf('de da no nb nn fi et is fo cs sk sl hr bs sr pl hu lv tr eu hsb dsb'),
);

/** How a language, and a user, write words with a dot. */
export interface Habits {
  readonly hasDottedOrdinals: boolean;
  /** In lower case, without the last dot. */
  readonly leading: ReadonlySet<string>;
  readonly trailing: ReadonlySet<string>;
}

export function habitsOf(language: string, own: readonly string[] = []): Habits {
  const code = shortCode(language);
  const given = own.map((word) => word.trim().normalize().toLowerCase().replace(/\.$/, ''));
  return {
    hasDottedOrdinals: DOTTED_ORDINALS.has(code),
    leading: new Set([...COMMON, ...(BY_LANGUAGE.get(code === 'no' ? 'nb' : code) ?? []), ...given]),
    trailing: TRAILING,
  };
}

/** `de` for `deu`, `ger` and `DE_ch`. */
function shortCode(tag: string): string {
  const [code] = tag.trim().split(/[-_]/);
  return /^[a-z]{2,3}$/i.test(code) ? new Intl.Locale(code).language : '';
}
