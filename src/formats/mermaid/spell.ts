import { isMessageEvent, type Chart, type Item, type Lifeline } from '../../model/document';
import type { Id } from '../../model/ids';
import { findRow, mapSiblings, rowsOf } from '../../model/rows';
import type { Coder, LanguageSpelling } from '../sequence/language';

/** Mermaid ends a statement at `;` and a line at `#`, and takes `<` for markup. */
const encode = (text: string): string =>
  text
    .trim()
    .replace(
      /[#;<]|%(?=%)|&(?=\w+;)|(?<=^:?(?:no)?wrap):|[^\P{Cc}\t\r\n]/gu,
      (character) => `#${character.charCodeAt(0)};`,
    )
    .replace(/\r?\n/g, '<br/>');

const reserved =
  /^(?:end|loop|alt|else|opt|par|par_over|and|rect|critical|option|break|box|note|title|links?|properties|details|participant|actor|create|destroy|(?:de)?activate|autonumber|off|over|left|right|sequenceDiagram|acc\w+)\b/i;
const shapes = ['boundary', 'control', 'entity', 'database', 'collections', 'queue'];
const heads = { none: '>', open: ')', cross: 'x' } as const;

function declaration({ id, name, alias, type = '' }: Lifeline, code: Coder): string {
  const shape = shapes.includes(type) ? `@{ "type": "${type}" }` : '';
  return `${type === 'actor' ? type : 'participant'} ${code(id)}${shape}${alias === undefined ? '' : ` as ${encode(name)}`}`;
}

/** Mermaid refuses to end an activation that has not begun, and to create or destroy without a message straight after. */
function repair(chart: Chart): Chart {
  const rows = rowsOf(chart);
  const depths = new Map<Id, number>();
  const used = new Set<Id>();
  const faulty = new Set<Id>();
  const change = (row: Id, lifeline: Id, by: number): void =>
    void ((depths.get(lifeline) ?? 0) + by < 0
      ? faulty.add(row)
      : depths.set(lifeline, (depths.get(lifeline) ?? 0) + by));
  rows.forEach((row, index) => {
    if (row.kind === 'activate' || row.kind === 'deactivate')
      change(row.id, row.lifeline, row.kind === 'activate' ? 1 : -1);
    else if (row.kind === 'send' && row.arrow?.activates)
      change(row.id, (findRow(chart, row.partner ?? 0) as typeof row).lifeline, 1);
    else if (row.kind === 'send' && row.arrow?.deactivates) change(row.id, row.lifeline, -1);
    else if (row.kind === 'born' || row.kind === 'destroy') {
      const next = rows
        .slice(index + 1, index + 12)
        .filter(isMessageEvent)
        .slice(row.kind === 'born' ? 1 : 0, 2);
      const isAhead = row.kind === 'born' ? !used.has(row.lifeline) : row.text === 'next';
      if (!isAhead || !next.some(({ lifeline }) => lifeline === row.lifeline)) faulty.add(row.id);
    }
    if ('lifeline' in row) used.add(row.lifeline);
  });
  const mended = (item: Item): Item[] =>
    !faulty.has(item.id)
      ? [item]
      : item.kind === 'send'
        ? [{ ...item, arrow: { ...item.arrow, deactivates: undefined } }]
        : [];
  return faulty.size === 0
    ? chart
    : { ...chart, items: mapSiblings(chart.items, (siblings) => siblings.flatMap(mended)) };
}

export const mermaidSpelling: LanguageSpelling = {
  says: { backslashes: true, fragments: true, activations: true },
  comment: (text) => `%% mscope: ${text}`,
  head: 'sequenceDiagram',
  isCode: (name) =>
    /^[\p{L}_][\p{L}\p{N}_.]*(?:[ -][\p{L}\p{N}_.]+)*$/u.test(name) && !reserved.test(name) && !/-x|\sas\b/i.test(name),
  title: (name) => `title ${encode(name)}`,
  declarations(chart, code) {
    const created = new Set(rowsOf(chart).flatMap((row) => (row.kind === 'born' ? row.lifeline : [])));
    return chart.lifelines
      .filter(({ id }) => !created.has(id))
      .map((lifeline) => ({ id: lifeline.id, part: ':declaration', body: declaration(lifeline, code) }));
  },
  box: (name) => [`box transparent ${encode(name)}`.trim(), 'end'],
  message({ event: { arrow = {}, label }, from, to }) {
    const line = arrow.dashed ? '--' : '-';
    const token = arrow.bothWays ? `<<${line}>>` : line + (arrow.head ? heads[arrow.head] : '>>');
    return `${from}${token}${arrow.activates ? '+' : arrow.deactivates ? '-' : ''}${to}: ${encode(label)}`.trimEnd();
  },
  note({ label, over, through, side }, code, { lifelines }) {
    const [first, last] = over === undefined ? [lifelines.at(0)?.id, lifelines.at(-1)?.id] : [over, through];
    if (first === undefined) return `%% ${encode(label)}`;
    return `Note ${side ? `${side} of` : 'over'} ${code(first)}${last === undefined || last === first || side ? '' : `,${code(last)}`}: ${encode(label)}`.trimEnd();
  },
  marker: ({ kind }, lifeline, code) =>
    kind === 'born' ? `create ${declaration(lifeline, code)}` : `${kind} ${code(lifeline.id)}`,
  operand({ operator, keyword }, { guard }, index) {
    const isCritical = operator === 'seq' || (operator === 'alt' && keyword === 'critical');
    if (index > 0) return `${isCritical ? 'option' : operator === 'par' ? 'and' : 'else'} ${encode(guard)}`;
    return operator === 'seq' && keyword !== 'critical' && !guard
      ? 'rect rgba(128, 128, 128, 0.1)'
      : `${isCritical ? 'critical' : operator} ${encode(guard)}`;
  },
  repair,
};
