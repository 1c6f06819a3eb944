import { cached } from '../../basics/collections';
import type { Chart, Lifeline } from '../../model/document';
import { withOneBody } from '../../model/fragment-edits';
import { mapSiblings, rowsOf } from '../../model/rows';
import type { Colour } from '../../model/styles';
import type { Coder, LanguageSpelling } from '../sequence/language';
import { repair } from './spell-repair';

/** Mermaid ends a statement at `;` and a line at `#`, and takes `<` for markup. */
const encode = (text: string): string =>
  text
    .trim()
    .replace(
      /[#;<`]|\\(?=[nN])|%(?=%)|&(?=\w+;)|(?<=^:?(?:no)?wrap):|[^\P{Cc}\t\r\n]/gu,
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

const createdIn = cached(
  (chart: Chart) => new Set(rowsOf(chart).flatMap((row) => (row.kind === 'born' ? row.lifeline : []))),
);

/** Mermaid takes no `#` in a colour. */
function cssColour(colour: Colour): string {
  const [red, green, blue, alpha = 255] = (colour.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16));
  const channels = `${red}, ${green}, ${blue}`;
  return alpha === 255 ? `rgb(${channels})` : `rgba(${channels}, ${(alpha / 255).toFixed(2)})`;
}

export const mermaidSpelling: LanguageSpelling = {
  says: { backslashes: true, fragments: true, activations: true, appearances: ['box'] },
  comment: (text) => `%% mscope: ${text}`,
  head: 'sequenceDiagram',
  isCode: (name) =>
    /^[\p{L}_][\p{L}\p{N}_.]*(?:[ -][\p{L}\p{N}_.]+)*$/u.test(name) && !reserved.test(name) && !/-x|\sas\b/i.test(name),
  code: (name) => name,
  title: ({ name }) => `title ${encode(name)}`,
  caption: ({ kind, text }) => (kind === 'description' ? `accDescr: ${text.replace(/\s+/g, ' ')}` : undefined),
  declaration: (lifeline, code, chart) => (createdIn(chart).has(lifeline.id) ? undefined : declaration(lifeline, code)),
  box: ({ title, appearance: { fill } = {} }) => [
    `box ${fill ? cssColour(fill) : 'transparent'} ${encode(title)}`.trim(),
    'end',
  ],
  message({ event: { arrow = {}, label, outside }, from, to }) {
    const head = outside?.kind === 'lost' ? 'cross' : arrow.head;
    const line = arrow.dashed ? '--' : '-';
    const token = arrow.bothWays && !outside ? `<<${line}>>` : line + (head ? heads[head] : '>>');
    return `${from}${token}${arrow.activates ? '+' : arrow.deactivates ? '-' : ''}${to}: ${encode(label)}`.trimEnd();
  },
  note({ label, over, through, side }, code, { lifelines }) {
    const [first, last] = over === undefined ? [lifelines.at(0)?.id, lifelines.at(-1)?.id] : [over, through];
    if (first === undefined) return `%% ${encode(label)}`;
    return `Note ${side ? `${side} of` : 'over'} ${code(first)}${last === undefined || last === first || side ? '' : `,${code(last)}`}: ${encode(label)}`.trimEnd();
  },
  marker: ({ kind }, lifeline, code) =>
    kind === 'born' ? `create ${declaration(lifeline, code)}` : `${kind} ${code(lifeline.id)}`,
  operand({ operator, keyword, appearance: { fill } = {} }, { guard }, index) {
    const isCritical = operator === 'seq' || (operator === 'alt' && keyword === 'critical');
    if (index > 0) return `${isCritical ? 'option' : operator === 'par' ? 'and' : 'else'} ${encode(guard)}`;
    return operator === 'seq' && keyword !== 'critical' && !guard
      ? `rect ${cssColour(fill ?? '#8080801a')}`
      : `${isCritical ? 'critical' : operator} ${encode(guard)}`;
  },
  fragmentEnd: 'end',
  repair,
  portable: (chart) => ({
    ...chart,
    items: mapSiblings(chart.items, (siblings) =>
      siblings.map((item) => (item.kind === 'fragment' ? withOneBody(item) : item)),
    ),
  }),
};
