import { spawnSync } from 'node:child_process';

export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

export function printTable(title, header, rows) {
  console.log(`\n### ${title}\n`);
  for (const row of [header, header.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}

const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error("\\n"+process.resourceUsage().maxRSS))';

/** The median time of the whole process, and its peak memory. */
export function timeCommand(command) {
  const run = (...options) => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [...options, 'dist/cli/mscope.js', ...command], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    return {
      seconds: (performance.now() - start) / 1000,
      status,
      megabytes: Number(String(stderr).trim().split('\n').at(-1)) / 1024,
    };
  };
  const first = run('--import', reportPeak);
  return { ...first, seconds: median(Array.from({ length: first.seconds < 1 ? 7 : 3 }, () => run().seconds)) };
}
