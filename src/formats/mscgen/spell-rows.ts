import type { Entry } from '../splices/pieces';

/** Adds an attribute after a statement's others. */
export function withAttribute(statement: string, attribute: string): string {
  const [, rest, closer] = /^(.*?)(\s*[,;{])$/s.exec(statement) ?? ['', statement, ''];
  if (!rest.endsWith(']')) return `${rest} [${attribute}]${closer}`;
  return `${rest.slice(0, -1)}${/\[\s*\]$/.test(rest) ? '' : ', '}${attribute}]${closer}`;
}

const arcskip = /("(?:[^"\\]|\\[^])*")|(,\s*)?\barcskip\s*=\s*"?([\d.]*)"?/gi;

const skipOf = (statement: string): number =>
  !/arcskip/i.test(statement)
    ? 0
    : Math.ceil(Number([...statement.matchAll(arcskip)].find(([, string]) => !string)?.[3] ?? 0));

function withSkip(statement: string, skip: number): string {
  if (skipOf(statement) === 0) return skip > 0 ? withAttribute(statement, `arcskip="${skip}"`) : statement;
  return statement.replace(
    arcskip,
    (whole, string?: string, comma?: string) =>
      string ?? (comma && skip === 0 ? '' : whole.replace(/[\d.]+/, String(skip))),
  );
}

const endsRow = ({ text }: Entry): boolean => !text.endsWith(',');

function close(entry: Entry | undefined, terminator: string): void {
  if (entry) entry.text = entry.text.replace(/[,;]$/, terminator);
}

/** Makes an arrow arrive below the statements that it skips, and above the next. */
function settleSkip(arcs: readonly Entry[], index: number): void {
  const arc = arcs[index];
  let [left, at, rows] = [arc.line?.skipped ?? 0, index, 0];
  const isOnlyKept = (entry: Entry | undefined): boolean => entry !== undefined && !entry.line;
  while (left > 0 && at + 1 < arcs.length) {
    rows += Number(endsRow(arcs[at++]));
    if (!isOnlyKept(arcs[at])) left -= arcs[at].messages ?? 1;
  }
  const least = arc.line?.skipped === undefined ? 0 : rows + 1;
  let most = rows + 1;
  if (least > 0) close(arcs[at], ';');
  while (isOnlyKept(arcs[++at])) most++;
  const skip = skipOf(arc.text);
  if (skip < least || skip > most) arc.text = withSkip(arc.text, least);
}

/** The entities are one list, what is new has a row to itself, and `arcskip` counts rows. */
export function settle(entries: readonly Entry[]): void {
  const entities = entries.filter(({ line }) => line?.part === ':declaration');
  entities.forEach((entity, index) => close(entity, index === entities.length - 1 ? ';' : ','));
  const arcs = entries
    .slice(entries.indexOf(entities[entities.length - 1]) + 1)
    .filter(({ line, text }) => line?.prefix !== null && /[,;{}]$/.test(text));
  arcs.forEach((arc, index) => {
    const next = arcs.at(index + 1);
    if (arc.isUnsettled || next?.isUnsettled) close(arc, ';');
  });
  arcs.forEach((arc, index) => {
    const isCrossing = arc.line?.skipped !== undefined && [arc, arcs[index - 1]].every((one) => !one || endsRow(one));
    if (arc.line && (arc.isUnsettled || isCrossing || skipOf(arc.text) > 0)) settleSkip(arcs, index);
  });
}
