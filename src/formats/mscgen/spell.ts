import type { Arrow } from '../../model/document';
import type { LanguageSpelling } from '../sequence/language';

const reserved =
  /^(?:msc|[ar]?box|note|hscale|width|arcgradient|wordwraparcs|label|url|id|idurl|arcskip|x|(?:arc)?(?:line|text|textbg)colou?r)$/i;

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
  if (head === 'cross') return '-x';
  if (head === 'none') return dashed ? '..' : '--';
  return dashed ? (bothWays ? '<<>>' : '>>') : head === 'open' ? (bothWays ? '<<=>>' : '=>>') : bothWays ? '<=>' : '=>';
}

export const mscgenSpelling: LanguageSpelling = {
  says: { slants: true },
  comment: (text) => `# mscope: ${text}`,
  head: 'msc {',
  tail: '}',
  isCode: (name) => /^[^"\\\n]+$/.test(name),
  declarations({ id, lifelines }, code) {
    const entities = lifelines.map(
      (lifeline) => spelled(code(lifeline.id)) + attributes(lifeline.alias && lifeline.name, lifeline.styling),
    );
    return entities.length > 0 ? [{ id, part: ':entities', body: `${entities.join(', ')};` }] : [];
  },
  message: ({ event: { arrow = {}, label }, from = '', to = '', skipped }) =>
    `${spelled(from)} ${arcOf(arrow)} ${spelled(to)}${attributes(label, skipped > 0 && `arcskip="${skipped + 1}"`, arrow.styling)};`,
  note({ label, over, through, style, styling }, code, { lifelines }) {
    const [first, last] = over === undefined ? [lifelines.at(0)?.id, lifelines.at(-1)?.id] : [over, through ?? over];
    const what =
      style === 'divider'
        ? '---'
        : style === 'delay' || first === undefined
          ? '...'
          : `${spelled(code(first))} ${style === 'box' ? 'box' : 'note'} ${spelled(code(last))}`;
    return `${what}${attributes(label, styling)};`;
  },
};
