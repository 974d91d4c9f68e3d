import { bothSides, seededRandom } from '@isogloss/core';

// A made-up corpus with few words, so that the files are small, and with something for every signal to find.

const entries = (text) => text.split(', ').map((entry) => entry.split(' '));
const NOUNS = entries(
  'cat chat, dog chien, horse cheval, pupil élève, brother frère, doctor médecin, king roi, bird oiseau, ' +
    'elephant éléphant, photographer photographe, baker boulanger, sailor marin',
);
const ADJECTIVES = entries(
  'black noir, red rouge, tired fatigué, happy heureux, strange étrange, proud fier',
);
const VERBS = entries('sees voit, follows suit, hears entend, prefers préfère, finds trouve, helps aide');
const PLACES = ['Paris', 'Québec', 'İzmir', 'Москва', 'Oslo', 'Lima', 'Dakar', 'Hanoi'];

export const languages = { source: 'en', target: 'fr' };

export const dictionary = bothSides((side) =>
  [...NOUNS, ...ADJECTIVES, ...VERBS].map(([english, french]) => (side === 'source' ? english : french)),
);

function sentence(random, topic) {
  const pick = (list) => list[random.integer(list.length)];
  const [subject, object] = [pick(NOUNS.slice(4 * topic, 4 * topic + 4)), pick(NOUNS)];
  const [adjective, verb, place] = [pick(ADJECTIVES), pick(VERBS), pick(PLACES)];
  return {
    source: `The ${adjective[0]} ${subject[0]} ${verb[0]} a ${object[0]} in ${place}.`,
    target: `Le ${subject[1]} ${adjective[1]} ${verb[1]} un ${object[1]} à ${place}.`,
  };
}

export function sentencePairs(count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, at) => sentence(random, at % 3));
}

/** Vectors are plain arrays, as they go into JSON. */
export function documentPairs(count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, at) => {
    const lines = Array.from({ length: 1 + random.integer(3) }, () => sentence(random, at % 3));
    const [number, meaning] = [10 + random.integer(20), Array.from({ length: 4 }, random.normal)];
    const documentOf = (side) => ({
      text: `${lines.map((line) => line[side]).join('\n')} ${number}`,
      url: `https://example.org/${languages[side]}/page-${seed}-${at}`,
      vector: meaning.map((value) => Number((value + 0.2 * random.normal()).toFixed(2))),
    });
    return { label: ['pets', 'people', 'métiers'][at % 3], ...bothSides(documentOf) };
  });
}
