import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import { languageOf, type DocumentSource } from '../../formats';
import { keywords } from '../../formats/z120/spelling';

/** What is still open at the end of a line: a comment's or a string's closing mark. */
interface Open {
  closer: string | undefined;
}

const z120 = StreamLanguage.define<Open>({
  name: 'z120',
  languageData: { commentTokens: { block: { open: '/*', close: '*/' } } },
  startState: () => ({ closer: undefined }),
  token(stream, open) {
    if (!open.closer && stream.match(/^(?:\/\*|['"])/)) open.closer = stream.current().replace('/*', '*/');
    const { closer } = open;
    if (closer) {
      if (stream.skipTo(closer) && stream.match(closer)) open.closer = undefined;
      else stream.skipToEnd();
      return closer === '*/' ? 'comment' : 'string';
    }
    if (stream.match(/^\/\/.*/)) return 'comment';
    if (!stream.match(/^[\p{L}\p{N}_.]+/u)) return (stream.next(), null);
    if (stream.match(/^\s*:/, false)) return 'labelName';
    return keywords.has(stream.current().toLowerCase()) ? 'keyword' : null;
  },
});

const lineKeywords =
  /^(?:sequenceDiagram|@(?:start|end)uml|msc|participant|actor|boundary|control|entity|database|collections|queue|box|create|destroy|(?:de)?activate|return|autonumber|title|note|ref|alt|else|opt|loop|par|and|break|critical|option|group|rect|end)\b/i;

/** Mermaid, PlantUML and mscgen look enough alike to share their colours. */
const sequence = StreamLanguage.define({
  name: 'sequence',
  token(stream) {
    const isFirst = stream.sol();
    if (stream.eatSpace() && !isFirst) return null;
    if (isFirst && stream.match(/^(?:%%|'|#|\/\/).*/)) return 'comment';
    if (isFirst && stream.match(lineKeywords)) return 'keyword';
    if (stream.match(/^(?:"[^"]*"|:(?!>).*)/)) return 'string';
    if (stream.match(/^(?:<*[-=]+[>)]+|<+[-=]+)/)) return 'keyword';
    if (!stream.match(/^[\p{L}\p{N}_]+/u)) stream.next();
    return null;
  },
});

const protocols = StreamLanguage.define({
  name: 'protocols',
  languageData: { commentTokens: { line: '#' } },
  token(stream) {
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^(?:component|frame|null)\b/i)) return 'keyword';
    const event = stream.match(/^[!?](?:[\p{L}\p{N}_.-]|'[^']*')+[\^$]?/u);
    if (event) return stream.current()[0] === '!' ? 'string' : 'typeName';
    if (stream.match(/^[\p{L}\p{N}_.-]+/u)) return stream.match(/^\s*=/, false) ? 'labelName' : null;
    return (stream.next(), null);
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--selection)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: tags.string, color: 'var(--remedy)' },
  { tag: tags.typeName, color: 'var(--note)' },
  { tag: tags.labelName, fontWeight: '600' },
]);

export const syntaxOf = (source: DocumentSource): StreamLanguage<unknown> =>
  source.document.protocols ? protocols : languageOf(source).id === 'z120' ? z120 : sequence;

export const highlighting = (source: DocumentSource): Extension => [syntaxOf(source), syntaxHighlighting(colours)];
