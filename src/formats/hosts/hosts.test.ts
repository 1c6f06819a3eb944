import { describe, expect, test } from 'vitest';
import { analyse } from '../../analysis/analyse';
import { relabel } from '../../model/chart-edits';
import { replaceDiagram } from '../../model/document-edits';
import { rowsOf } from '../../model/rows';
import { readSource, updateSource } from '..';
import { diagramCalled } from '../names';

const mermaid = 'sequenceDiagram\nA->>C: one\nB->>C: two';
const bare = 'A -> C : one\nB -> C : two';
const arcs = 'A, B, C;\nA -> C [label="one"];\nB -> C [label="two"];';
const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n`;
const behind = (margin, text) => text.trimEnd().replace(/^/gm, margin) + '\n';
const sends = (chart) => rowsOf(chart).filter(({ kind }) => kind === 'send');
const names = (text) => readSource(text).document.diagrams.map(({ name }) => name);

const containers = {
  'a fence': `# Pay\n${fence('mermaid', mermaid)}`,
  'a fence of tildes below a setext heading': `Pay\n===\n~~~ {.plantuml}\n${bare}\n~~~`,
  'a sequence fence': `## Pay\n${fence('sequence', bare)}`,
  'a fence of Kroki': `## Pay\n${fence('kroki-plantuml', bare)}`,
  'a uml fence that holds Mermaid': `## Pay\n${fence('uml', mermaid)}`,
  'a directive of MyST': `# Pay\n${fence('{uml}', `:caption: x\n\n${bare}`)}`,
  'a quotation in a list': `# Pay\n- ${behind('  > ', fence('mermaid', mermaid)).slice(2)}`,
  'a fence that its list ends': `# Pay\n- a\n\n${behind('  ', `\`\`\`mermaid\n${mermaid}`)}\nAnd so on.`,
  'a fence in an admonition': `# Pay\n!!! note\n${behind('    ', fence('plantuml', bare))}`,
  'a fence in a fence': `# Pay\n\`\`\`\`{tab} One\n${fence('mermaid', mermaid)}\`\`\`\`\n`,
  'a fence straight below a tag': `# Pay\n<details>\n${fence('mermaid', mermaid.replace('\n', '\n\n'))}</details>`,
  colons: `# Pay\n:::mermaid\n${mermaid}\n:::\nMore.`,
  HTML: `<h2 id="x">Pay</h2>\n<pre><code class="language-mermaid">${mermaid}</code></pre>`,
  Hugo: `---\ntitle: T\n---\n# Pay\n{{< mermaid align="left" >}}\n${mermaid}\n{{< /mermaid >}}`,
  Liquid: `# Pay\n{% plantuml %}\n${bare}\n{% endplantuml %}`,
  MDX: `# Pay\n<Mermaid\n  chart={\`${mermaid}\`}\n/>`,
  AsciiDoc: `== Pay\n\n[plantuml, pay, svg]\n.A title\n....\n${bare}\n....\nMore.`,
  'a paragraph of AsciiDoc': `== Pay\n\n[mermaid]\n${mermaid}\n\nMore.`,
  reST: `Pay\n~~~\n\n.. uml::\n   :scale: 50\n\n${behind('   ', bare)}\nNext\n~~~~\n`,
  'Doxygen with stars': `/** \\section pay Pay\n${behind(' * ', `\\msc "Paying"\n${arcs}\n\\endmsc`)} */\nint pay();`,
  'Doxygen with slashes': `${behind('/// ', `@page pay Pay\n@startuml{pay.png}\n${bare}\n@enduml`)}int pay();`,
};

describe.each(Object.entries(containers))('a diagram in %s', (_, clean) => {
  test.each([clean, `\uFEFF${clean.replaceAll('\n', '\r\n')}`])('is read, named and edited in place (%#)', (text) => {
    const source = readSource(text);
    const [chart, ...others] = source.document.diagrams;
    expect([others, source.errors, source.passedOver]).toEqual([[], undefined, []]);
    expect([chart.name, ...sends(chart).map(({ label }) => label)]).toEqual(['Pay', 'one', 'two']);
    const edited = replaceDiagram(source.document, relabel(chart, sends(chart)[0].id, 'first'));
    expect(updateSource(source, edited).text).toBe(text.replace('one', 'first'));
  });
});

test('HTML’s character references are read as a browser does', () => {
  const [chart] = readSource('<pre class="mermaid">\nsequenceDiagram\nA-&gt;&gt;B: x &amp; y\n</pre>').document
    .diagrams;
  expect(sends(chart)[0].label).toBe('x & y');
});

test.each(['.. uml:: pay.puml', 'plantuml::pay.puml[]', ' * \\mscfile pay.msc'])(
  '“%s” is listed as passed over',
  (line) => expect(readSource(`${fence('mermaid', mermaid)}${line}`).passedOver).toHaveLength(1),
);

describe('names', () => {
  const diagram = fence('mermaid', mermaid);

  test('a title goes before a heading, which loses its markup and is numbered when it repeats', () =>
    expect(
      names(
        `${diagram}# The *[first](x)* \`way\` {#a}\n${diagram}${diagram}# B\n${diagram}${fence('mermaid', `${mermaid}\ntitle B`)}`,
      ),
    ).toEqual(['Diagram 1', 'The first way', 'The first way 2', 'B 2', 'B']));

  test('a comment or front matter is no heading', () => {
    expect(names(`# licence\nmsc {\n${arcs}\n}`)).toEqual(['Diagram 1']);
    expect(names(`---\nlayout: page\n---\n${fence('sh', '# build')}${diagram}`)).toEqual(['Diagram 1']);
  });

  test('fingerprints survive a diagram that is put above', () => {
    const fingerprints = (text) => analyse(readSource(text).document).findings.map(({ fingerprint }) => fingerprint);
    const [alone] = fingerprints(`# Pay\n${diagram}`);
    expect(fingerprints(`# New\n${diagram}# Pay\n${diagram}`)[1]).toBe(alone);
  });

  test('an untitled diagram still answers to its number', () =>
    expect(diagramCalled(readSource(`# A\n${diagram}# B\n${diagram}`).document, 'Diagram 2').name).toBe('B'));
});
