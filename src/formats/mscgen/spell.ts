import { newLifeline } from '../../model/chart-edits';
import type { Arrow, Chart, Note } from '../../model/document';
import { newId } from '../../model/ids';
import type { Appearance } from '../../model/styles';
import type { LanguageSpelling } from '../sequence/language';
import { settle, withAttribute } from './spell-rows';

const expressions = /^(?:else|opt|strict|neg|critical|ignore|consider|assert|exc)$/;
const reserved =
  /^(?:msc|xu|[ar]?box|note|hscale|width|arcgradient|wordwraparcs|label|url|id|idurl|arcskip|x|(?:arc)?(?:line|text|textbg)colou?r)$/i;

/** mscgen has no way to write a backslash before `n` or a quotation mark, so a space follows it there. */
const quoted = (text: string): string =>
  `"${text
    .trim()
    .replace(/\\(?=["n\n]|$)/g, '\\ ')
    .replaceAll('"', '\\"')
    .replace(/\r?\n/g, '\\n')}"`;

const spelled = (code: string): string => (/^[A-Za-z_]\w*$/.test(code) && !reserved.test(code) ? code : quoted(code));

function attributes(label: string | undefined, ...others: (string | false | undefined)[]): string {
  const all = [label && `label=${quoted(label)}`, ...others].filter(Boolean);
  return all.length > 0 ? ` [${all.join(', ')}]` : '';
}

function arcOf({ dashed, head, bothWays }: Arrow): string {
  if (head === 'none') return dashed ? '..' : '--';
  return dashed ? (bothWays ? '<<>>' : '>>') : head === 'open' ? (bothWays ? '<<=>>' : '=>>') : bothWays ? '<=>' : '=>';
}

/** The attributes that the text had, or else those for an appearance. */
function styleOf(styling: string | undefined, { line, text, fill, link }: Appearance = {}): string[] {
  if (!(line ?? text ?? fill ?? link ?? styling)) return [];
  const values = {
    linecolor: line?.slice(0, 7),
    textcolor: text?.slice(0, 7),
    textbgcolor: fill?.slice(0, 7),
    url: link,
  };
  return styling
    ? [styling]
    : Object.entries(values).flatMap(([name, value]) => (value ? `${name}=${quoted(value)}` : []));
}

/** mscgen needs an entity and a row. */
function portable(chart: Chart): Chart {
  const lifelines = chart.lifelines.length > 0 ? chart.lifelines : [newLifeline(chart)];
  const blank: Note = { kind: 'note', id: newId(), label: '', style: 'delay' };
  return { ...chart, lifelines, items: chart.items.length > 0 ? chart.items : [blank] };
}

export const mscgenSpelling: LanguageSpelling = {
  says: {
    slants: true,
    rows: true,
    crossesLost: true,
    fragments: 'extension',
    appearances: ['lifeline', 'send', 'note'],
  },
  comment: (text) => `# mscope: ${text}`,
  head: 'msc {',
  tail: '}',
  isCode: (name) => /^[^"\\\n*]+$/.test(name),
  code: spelled,
  declaration: ({ id, alias, name, styling, appearance }, code) =>
    `${spelled(code(id))}${attributes(alias && name, ...styleOf(styling, appearance))};`,
  message({ event: { arrow = {}, label, outside, appearance }, from = '', to = '' }) {
    const arc = outside?.kind === 'lost' ? '-x' : arcOf(arrow);
    return `${spelled(from)} ${arc} ${spelled(to)}${attributes(label, ...styleOf(arrow.styling, appearance))};`;
  },
  note({ label, over, through, style, styling, appearance }, code, { lifelines }) {
    const [first, last] = over === undefined ? [lifelines.at(0)?.id, lifelines.at(-1)?.id] : [over, through ?? over];
    const what =
      style === 'divider'
        ? '---'
        : style === 'delay' || first === undefined
          ? '...'
          : `${spelled(code(first))} ${style === 'box' ? 'box' : 'note'} ${spelled(code(last))}`;
    return `${what}${attributes(label, ...styleOf(styling, appearance))};`;
  },
  operand({ operator, keyword, lifelines, appearance }, { guard }, index, code) {
    if (index > 0) return `---${attributes(guard)};`;
    const [first, last] = [lifelines.at(0), lifelines.at(-1)].map((id) => spelled(code(id)));
    const word = keyword && expressions.test(keyword) ? keyword : operator;
    return `${first} ${word} ${last}${attributes(guard, ...styleOf(undefined, appearance))} {`;
  },
  fragmentEnd: '};',
  withLabel: (statement, label) => withAttribute(statement, `label=${label}`),
  settle,
  portable,
};
