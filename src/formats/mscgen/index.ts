import { languageExtensions } from '../extensions';
import type { SequenceLanguage } from '../sequence/language';
import { nested, tokensIn } from '../sequence/tree';
import { parseMscgen } from './parse';
import { readMscgen } from './read';
import { mscgenSpelling } from './spell';

export const mscgen: SequenceLanguage = {
  id: 'mscgen',
  name: 'mscgen',
  extensions: languageExtensions.mscgen,
  opening: /(?:msc|xu)\s*\{/,
  read: readMscgen,
  syntax: (text, region) => nested(parseMscgen(text, region)),
  tokensOf: (statement) => tokensIn(parseMscgen(statement, { start: 0, end: statement.length })),
  ...mscgenSpelling,
};
