import { isMessageEvent, type Chart } from '../../model/document';
import type { Id } from '../../model/ids';
import { expressionText } from '../../model/references';
import { mapSiblings, rowsOf } from '../../model/rows';
import type { LanguageSpelling } from '../sequence/language';

/** Whatever PlantUML could take for markup, a macro or a comment is written by its code point. */
const encode = (text: string): string =>
  text
    .trim()
    .replace(
      /[<~"\\]|([*/_=.[-])(?=\1)|&(?=#)|%(?=\w+\()|\/(?=')|^[#*=|]|[^\P{Cc}\t\r\n]/gu,
      (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
    )
    .replace(/\r?\n/g, '\\n');

const participantKinds = ['actor', 'boundary', 'control', 'entity', 'database', 'collections', 'queue'];
const plainCode = /^[\p{L}\p{N}_.@]+$/u;
const reserved =
  /^(?:end|else|also|alt|opt|loop|par2?|break|critical|group|title|header|footer|legend|caption|note|ref|return|as|of|[ox])$/i;
const spelled = (code: string): string => (plainCode.test(code) ? code : `"${code}"`);
const heads = { none: '>', open: '>>', cross: '>x' } as const;

/** PlantUML refuses to end an activation and begin another with no message between, so the two become one. */
function portable(chart: Chart): Chart {
  const ended = new Map<Id, Id>();
  const dropped = new Set<Id>();
  for (const row of rowsOf(chart)) {
    if (isMessageEvent(row)) ended.clear();
    else if (row.kind === 'deactivate') ended.set(row.lifeline, row.id);
    else if (row.kind === 'activate' && ended.has(row.lifeline)) {
      dropped.add(row.id).add(ended.get(row.lifeline) as Id);
      ended.delete(row.lifeline);
    }
  }
  return { ...chart, items: mapSiblings(chart.items, (siblings) => siblings.filter(({ id }) => !dropped.has(id))) };
}

export const plantUmlSpelling: LanguageSpelling = {
  portable,
  says: {
    fragments: true,
    environment: true,
    references: true,
    activations: true,
    manyDiagrams: true,
    includes: true,
    backslashes: true,
  },
  comment: (text) => `' mscope: ${text}`,
  head: '@startuml',
  tail: '@enduml',
  isCode: (name) => !reserved.test(name) && encode(name) === name && name !== '',
  title: (name) => `title ${encode(name)}`,
  declarations: ({ lifelines }, code) =>
    lifelines.map(({ id, name, alias, type = '', styling }) => {
      const who = alias === undefined || !plainCode.test(alias) ? spelled(code(id)) : `"${encode(name)}" as ${alias}`;
      return {
        id,
        part: ':declaration',
        body: `${participantKinds.includes(type) ? type : 'participant'} ${who} ${styling ?? ''}`.trimEnd(),
      };
    }),
  box: (name) => [name ? `box "${encode(name)}"` : 'box', 'end box'],
  message({ event: { arrow = {}, label }, from, to }) {
    const token = `${arrow.bothWays ? '<' : ''}-${arrow.styling ?? ''}${arrow.dashed ? '-' : ''}${arrow.head ? heads[arrow.head] : '>'}`;
    const signs =
      [arrow.deactivates && '--', arrow.activates && '++'].filter(Boolean).join('') ||
      (arrow.creates ? '**' : arrow.destroys ? '!!' : '');
    return `${from === undefined ? '[' : `${spelled(from)} `}${token}${to === undefined ? ']' : ` ${spelled(to)}`}${signs && ` ${signs}`}${label && ` : ${encode(label)}`}`;
  },
  note({ label, over, through, side, style, styling }, code) {
    if (style === 'divider') return `== ${encode(label)} ==`;
    if (style === 'delay') return label ? `... ${encode(label)} ...` : '...';
    const who = [over, side ? undefined : through]
      .flatMap((id) => (id === undefined ? [] : spelled(code(id))))
      .join(', ');
    return `note ${over === undefined ? 'across' : `${side ? `${side} of` : 'over'} ${who}`}${styling ? ` ${styling}` : ''} : ${encode(label)}`.trimEnd();
  },
  marker: ({ kind }, { id }, code) => `${kind === 'born' ? 'create' : kind} ${spelled(code(id))}`,
  reference: ({ lifelines, expression }, code) =>
    `ref over ${lifelines.map((id) => spelled(code(id))).join(', ')} : ${encode(expressionText(expression))}`,
  operand({ operator, keyword }, { guard }, index) {
    const isGroup = operator === 'seq' || (operator === 'alt' && (keyword === 'critical' || keyword === 'group'));
    return `${index > 0 ? 'else' : isGroup ? (keyword === 'critical' ? keyword : 'group') : operator} ${encode(guard)}`;
  },
};
