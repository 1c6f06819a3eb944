export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

export function printTable(title, header, rows) {
  console.log(`\n### ${title}\n`);
  for (const row of [header, header.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}
