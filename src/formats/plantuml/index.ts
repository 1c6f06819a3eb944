import { languageExtensions } from '../extensions';
import type { SequenceLanguage } from '../sequence/language';
import { readPlantUml } from './read';
import { plantUmlSpelling } from './spell';
import { syntax, tokensOf } from './tree';

export const plantUml: SequenceLanguage = {
  id: 'plantuml',
  name: 'PlantUML',
  extensions: languageExtensions.plantUml,
  opening: /@startuml/,
  read: readPlantUml,
  syntax,
  tokensOf,
  ...plantUmlSpelling,
};
