import { languageExtensions } from '../extensions';
import type { SequenceLanguage } from '../sequence/language';
import { nested, tokensIn } from '../sequence/tree';
import { parseMermaid } from './parse';
import { readMermaid } from './read';
import { mermaidSpelling } from './spell';

export const mermaid: SequenceLanguage = {
  id: 'mermaid',
  name: 'Mermaid',
  extensions: languageExtensions.mermaid,
  opening:
    /sequenceDiagram(?=[ \t\u00a0]*(?:[\r\n;#%]|$)|[ \t]+(?:autonumber\b|participant |actor |[^\s:]{1,60}? ?--?[>)]))/,
  read: readMermaid,
  syntax: (text, region) => nested(parseMermaid(text, region)),
  tokensOf: (statement) => tokensIn(parseMermaid(statement, { start: 0, end: statement.length })),
  ...mermaidSpelling,
};
