import type { SequenceLanguage } from '../sequence/language';
import { readPlantUml } from './read';
import { plantUmlSpelling } from './spell';
import { syntax, tokensOf } from './tree';

export const plantUml: SequenceLanguage = {
  id: 'plantuml',
  name: 'PlantUML',
  extensions: ['.puml', '.plantuml', '.pu', '.iuml', '.wsd'],
  opening: /@startuml/,
  read: readPlantUml,
  syntax,
  tokensOf,
  ...plantUmlSpelling,
};
