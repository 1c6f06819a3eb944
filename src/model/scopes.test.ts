import { describe, expect, it } from 'vitest';
import { analyse } from '../analysis/analyse';
import { assumptions } from '../analysis/assumptions';
import { fixesFor } from '../fixes';
import { Audit } from '../fixes/verify';
import { convert, readSource, updateSource } from '../formats';
import { locator } from '../formats/locate';
import { analyseText, chartText, graphText, racePairs } from '../testing/build';
import { removeFromChart } from './chart-edits';
import { renameLifelineIn, replaceDiagram } from './document-edits';
import { carrySettings, withChannels, withSettings } from './setting-edits';

const mermaid = (...lines) => ['sequenceDiagram', ...lines, ''].join('\n');
const markdown = (...diagrams) => diagrams.map((text) => '```mermaid\n' + text + '```\n').join('\nProse.\n\n');
const twice = ['A->>B: one', 'A->>B: two'];
const racing = ['A->>B: one', 'C->>B: two'];
const raced = (text) => analyseText(text, 'race').findings.map(({ diagram }) => diagram);
const edited = (text, change) => {
  const source = readSource(text);
  return updateSource(source, carrySettings(source.document, change(source.document))).text;
};
const rename = (from, to) => (document) => renameLifelineIn(document, [document.diagrams[0].id], from, to);

describe('names in settings', () => {
  const declared = ['participant A as Shop', 'participant B as Orders'];

  it.each(['A -> B', 'Shop -> Orders', 'A -> orders'])('%s names the channel', (channel) => {
    const text = mermaid(`%% mscope: channel ${channel} async`, ...declared, ...twice);
    expect(racePairs(analyseText(text))).toEqual(['Orders?one ~ Orders?two']);
    expect(assumptions(readSource(text).document)).toContain('Shop → Orders asynchronous');
  });

  it('takes an id for a buffer and a contract', () => {
    expect(raced(mermaid('%% mscope: buffer B pool', ...declared, ...racing))).toEqual([]);
    const { findings } = analyseText(mermaid('%% mscope: contract B = ?two ; ?one', ...declared, ...twice));
    expect(findings.map(({ check }) => check)).toEqual(['broken-contract']);
  });

  it.each(['channel Shop -> Bnak async', 'buffer Bnak pool', 'contract Bnak = ?pay'])('warns of “%s”', (setting) => {
    const source = readSource(mermaid('Shop->>Bank: pay', `%% mscope: ${setting}`));
    const [finding, ...others] = analyse(source.document).findings;
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ check: 'unknown-name', severity: 'warning' });
    expect(finding.message).toContain('Did you mean “Bank”?');
    expect(locator(source)(finding.element, finding.diagram, finding.annotation).line).toBe(3);
    expect(assumptions(source.document)).not.toContain('Bnak');
  });

  it('replaces a setting that was written by id', () => {
    const text = edited(mermaid('%% mscope: buffer B pool', ...declared, ...racing), (document) =>
      withSettings(document, [{ lifeline: 'Orders', kind: 'fifo' }], document.diagrams[0]),
    );
    expect(text).toBe(mermaid(...declared, ...racing));
  });
});

describe('where a setting holds', () => {
  const unordered = mermaid('%% mscope: channels async', ...twice);
  const shared = `<!-- mscope: channels async -->\n\n${markdown(mermaid(...twice), mermaid(...twice))}`;

  it('is its own diagram', () => {
    const text = markdown(mermaid(...twice), unordered, mermaid(...twice));
    expect(raced(text)).toEqual(['Diagram 2']);
    expect(assumptions(readSource(text).document)).toContain('asynchronous channels in Diagram 2');
    expect(raced(markdown(`%% mscope: channels async\n${mermaid(...twice)}`, mermaid(...twice)))).toEqual([
      'Diagram 1',
    ]);
  });

  it('is the file for a comment outside every diagram, unless a diagram says otherwise', () => {
    expect(raced(shared)).toEqual(['Diagram 1', 'Diagram 2']);
    expect(raced(shared.replace('sequenceDiagram', '$&\n%% mscope: channels fifo'))).toEqual(['Diagram 2']);
    expect(raced(`' mscope: channels async\n@startuml\nA -> B : one\nA -> B : two\n@enduml`)).toEqual(['Diagram 1']);
  });

  it('is nowhere for a sample or a heading', () => {
    const prose = '# mscope: a checker\n```\n%% mscope: channels async\n```\n';
    expect(raced(prose + markdown(mermaid(...twice)))).toEqual([]);
  });

  it('is every run that a referenced chart is part of', () => {
    const graph = graphText({ initial: 'N1', N1: ['A>B:x', 'N2'], N2: ['A>B:y', 'end'] });
    const text = graph.replace('msc ChartN1;', '$& /* mscope: channels async */') + chartText('A>B:u A>B:v', 'Other');
    expect(racePairs(analyseText(text))).toEqual(['B?x ~ B?y']);
  });

  it('is one diagram after a fix', () => {
    const source = readSource(markdown(mermaid(...racing), mermaid(...racing)));
    const audit = new Audit(source.document);
    const fixes = fixesFor(audit, audit.findings[1]).filter(({ title }) => title.startsWith('Use'));
    expect(fixes.length).toBeGreaterThan(0);
    for (const { document } of fixes) expect(raced(updateSource(source, document).text)).toEqual(['Diagram 1']);
  });

  it('is one diagram for the editor, and all for the command line', () => {
    expect(raced(edited(shared, (document) => withChannels(document, 'fifo', document.diagrams[1])))).toEqual([
      'Diagram 1',
    ]);
    expect(analyseText(markdown(unordered, unordered), 'race', 'fifo').findings).toEqual([]);
  });

  it.each(['z120', 'plantuml'])('survives conversion to %s', (language) => {
    const byId = mermaid('%% mscope: channel A -> B async', 'participant B as Orders', ...twice);
    const source = readSource(markdown(mermaid(...twice), unordered, byId));
    const { findings } = analyseText(convert(source, language).text);
    expect(findings.map(({ check, diagram }) => `${check} ${diagram}`)).toEqual(['race Diagram 2', 'race Diagram 3']);
  });
});

describe('settings follow their lifeline', () => {
  const settings = [
    '%% mscope: channel A -> B async',
    '%% mscope: buffer B lazy',
    '%% mscope: contract B = ?one ; ?two',
  ];
  const checksOf = (text) => analyseText(text).findings.map(({ check }) => check);

  it('through a rename', () => {
    const text = edited(mermaid(...settings, ...twice), rename('B', 'Order desk'));
    expect(checksOf(text)).toEqual(['race']);
    expect(text).toContain("contract 'Order desk' =");
  });

  it('through a rename in one of the diagrams that share them', () => {
    const both = `<!-- mscope: channel A -> B async -->\n${markdown(mermaid(...twice), mermaid(...twice))}`;
    const z120 = `/* mscope: channel A -> B async */\n${chartText('A>B:x A>B:y', 'One')}${chartText('A>B:x A>B:y', 'Two')}`;
    for (const text of [both, z120]) expect(checksOf(edited(text, rename('B', 'D')))).toEqual(['race', 'race']);
  });

  it('when it is deleted', () => {
    const text = edited(mermaid(...settings, ...twice, 'A->>C: three'), (document) => {
      const [chart] = document.diagrams;
      return replaceDiagram(document, removeFromChart(chart, [chart.lifelines[1].id]));
    });
    expect(text).toBe(mermaid('A->>C: three'));
  });
});
