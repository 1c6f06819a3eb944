import { analyse } from '../analysis/analyse';
import { checks } from '../analysis/checks';
import { readSource } from '../formats';
import { withChannels } from '../model/setting-edits';

/** Z.120 statements from shorthand: `A>B:x` is a whole message; `A!x>B` and `B?x<A` are its ends; the rest is as is. */
export const statements = (text) =>
  text
    .replace(/(\w+)>(\w+):(\w+)/g, '$1: out $3 to $2; $2: in $3 from $1;')
    .replace(/(\w+)!(\w+)>(\w+)/g, '$1: out $2 to $3;')
    .replace(/(\w+)\?(\w+)<(\w+)/g, '$1: in $2 from $3;');

/** An event-oriented chart. Lifelines are single capital letters. */
export function chartText(body, name = 'Main') {
  const lifelines = [...new Set(body.match(/\b[A-Z]\b/g))].sort();
  const each = (word) => lifelines.map((lifeline) => `${lifeline}: ${word};`).join('\n');
  return `msc ${name};\n${each('instance')}\n${statements(body)}\n${each('endinstance')}\nendmsc;\n`;
}

/** A graph from `{ initial: 'N1', N1: ['A>B:x', 'N2 end', ...annotations] }`, with a chart for each node that has a body. */
export function graphText({ initial, ...nodes }) {
  const connect = (targets) =>
    targets
      ? `connect ${targets
          .replace(/\bend\b/g, 'Done')
          .split(' ')
          .join(', ')}`
      : '';
  const entries = Object.entries(nodes);
  return [
    `msc Main;\ninitial ${connect(initial)};`,
    ...entries.map(
      ([name, [body, next, ...remarks]]) =>
        `${remarks.map((remark) => `/* mscope: ${remark} */\n`).join('')}${name}: ${body === null ? '' : `reference Chart${name} `}${connect(next)};`,
    ),
    'Done: final;\nendmsc;',
    ...entries.flatMap(([name, [body]]) => (body === null ? [] : chartText(body, `Chart${name}`))),
  ].join('\n');
}

export function analyseText(text, check?, channels?) {
  const { document } = readSource(text);
  const chosen = checks.filter(({ id }) => !check || id === check);
  return analyse(channels ? withChannels(document, channels) : document, { checks: chosen });
}

export const messagesOf = (check, text, channels?) =>
  analyseText(text, check, channels).findings.map(({ message }) => message);

export const eventKey = ({ lifeline, kind, label }) => `${lifeline}${{ send: '!', receive: '?' }[kind] ?? '.'}${label}`;

export const racePairs = ({ findings }) =>
  findings
    .filter(({ check }) => check === 'race')
    .flatMap(({ details }) => details.earlier.map((event) => `${eventKey(event)} ~ ${eventKey(details.receive)}`))
    .sort();

/** A model with its ids renumbered in order of appearance, and without absent fields. */
export function withoutIds(value) {
  const numbers = new Map();
  const idFields = new Set(['id', 'lifeline', 'partner', 'from', 'to', 'over', 'through', 'element']);
  const number = (id) => numbers.get(id) ?? numbers.set(id, numbers.size).get(id);
  const visit = (part, key?) => {
    if (typeof part === 'number') return idFields.has(key) || key === 'lifelines' ? number(part) : part;
    if (Array.isArray(part)) return part.map((inner) => visit(inner, key));
    if (typeof part !== 'object') return part;
    const keys = Object.keys(part)
      .filter((field) => part[field] !== undefined)
      .sort();
    return Object.fromEntries(keys.map((field) => [field, visit(part[field], field)]));
  };
  return visit(value);
}
