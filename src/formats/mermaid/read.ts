import type { Arrow, Lifeline, Marker, Mutable, Operator } from '../../model/document';
import type { Id } from '../../model/ids';
import type { Appearance } from '../../model/styles';
import { colourOf } from '../colours';
import { type Reading, SequenceBuilder, styled } from '../sequence/builder';
import type { Region } from '../sequence/language';
import type { Role, Span } from '../syntax';
import { type MermaidNode, parseMermaid } from './parse';
import { setting } from './statements';
import { decode, type Label } from './text';

const operators: Partial<Record<string, Operator>> = { par_over: 'par', critical: 'seq', rect: 'seq' };
const typeSetting = setting('type');

function arrowOf(written: string, sign: string): Arrow | undefined {
  const token = written.includes('(') ? written.replace(/\(\)|\s/g, '') : written;
  const head = token.endsWith('>>') ? undefined : token.endsWith('>') ? 'none' : /x$/i.test(token) ? 'cross' : 'open';
  return styled({
    dashed: token.includes('--') || undefined,
    head,
    bothWays: token.startsWith('<<') || undefined,
    activates: sign === '+' || undefined,
    deactivates: sign === '-' || undefined,
  });
}

function yamlString(value: string): string {
  if (/^'.*'$/s.test(value)) return value.slice(1, -1).replaceAll("''", "'");
  if (!/^".*"$/s.test(value)) return value.trim();
  return value.slice(1, -1).replace(/\\(["\\n])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped));
}

class MermaidReader {
  private readonly blocks: MermaidNode[] = [];
  /** Mermaid counts every message, whether or not it shows the number. */
  private readonly count = { levels: [1], step: 1 };
  /** Lifelines that were only activated or destroyed so far, which gives them no place yet. */
  private readonly unplaced = new Set<Lifeline>();
  /** The annotation `lost`, until its message comes. */
  private loss: Span | undefined;

  constructor(
    private readonly builder: SequenceBuilder,
    private readonly text: string,
  ) {}

  private textOf({ tokens }: MermaidNode, role: Role): string {
    for (const token of tokens) if (token.role === role) return this.text.slice(token.start, token.end);
    return '';
  }

  private textsOf({ tokens }: MermaidNode, role: Role): string[] {
    return tokens.filter((token) => token.role === role).map(({ start, end }) => this.text.slice(start, end));
  }

  private mention(code: string, node: MermaidNode): Mutable<Lifeline> {
    const { builder, unplaced } = this;
    const isNew = !builder.has(code);
    const lifeline = builder.lifeline(code, node);
    if (isNew) lifeline.name = decode(code).text || code;
    if (node.kind === 'marker') {
      if (isNew) unplaced.add(lifeline);
    } else if (unplaced.delete(lifeline))
      builder.lifelines.push(...builder.lifelines.splice(builder.lifelines.indexOf(lifeline), 1));
    return lifeline;
  }

  read(node: MermaidNode): void {
    const { builder } = this;
    const { kind, word } = node;
    if (kind === 'comment') return this.readComment(node);
    if (kind === 'message') return this.readMessage(node);
    if (node.error) {
      this.loss = undefined;
      return builder.error(node.error.message, node.error);
    }
    this.refuseLoss();
    const { text: label, markup } = decode(this.textOf(node, 'label'));
    switch (kind) {
      case 'declaration':
        return void builder.reading.record(this.declare(node), ':declaration', node);
      case 'create':
        return builder.marker('born', this.declare(node), node);
      case 'marker': {
        const { id } = this.mention(this.textOf(node, 'participant'), node);
        return builder.marker(word as Marker['kind'], id, node, word === 'destroy' ? 'next' : undefined);
      }
      case 'note':
        return this.readNote({ text: label, markup }, node);
      case 'menu':
        return this.readMenu(node);
      case 'title':
        return builder.setTitle(label, node, markup);
      case 'description':
        if (label) builder.captions.push({ kind: 'description', text: label.replace(/\s+/g, ' ') });
        return builder.keep(node, 'accessibility text');
      case 'autonumber':
        return this.readNumbering(node);
      case 'box':
        this.blocks.push(node);
        builder.setBox(label, { markup, appearance: this.filled(node) });
        return builder.keep(node);
      case 'fragment':
        this.blocks.push(node);
        return builder.open(operators[word] ?? (word as Operator), label, node, operators[word] && word, {
          markup,
          appearance: this.filled(node),
        });
      case 'operand': {
        const block = this.blocks.at(-1)?.word ?? '';
        if (['loop', 'break', 'rect', 'box'].includes(block))
          builder.fail(`A “${block}” has no “${word}”. Is an “end” missing above?`, node);
        return builder.nextOperand(word, label, node, { markup });
      }
      case 'end':
        if (this.blocks.pop()?.kind !== 'box') return builder.close(node);
        builder.setBox(undefined);
        return builder.keep(node);
      case 'head':
        return builder.fail('A second diagram must begin on a line of its own.', node);
      default:
        return builder.keep(node, 'configuration');
    }
  }

  finish(): void {
    this.refuseLoss();
    for (const block of this.blocks) {
      this.builder.error('This has no “end”.', block);
      if (block.kind === 'fragment') this.builder.close();
    }
  }

  private readComment(node: MermaidNode): void {
    const comment = this.textOf(node, 'comment');
    if (/^%%\s*mscope:\s*lost$/i.test(comment)) {
      this.refuseLoss();
      this.loss = node;
    } else if (comment.startsWith('%%')) this.builder.comment(comment.slice(2), node);
  }

  private refuseLoss(): void {
    if (this.loss)
      this.builder.error('“lost” must stand directly above a crossed arrow, such as “A-xB: text”.', this.loss);
    this.loss = undefined;
  }

  private filled(node: MermaidNode): Appearance | undefined {
    const written = this.textOf(node, 'style');
    if (!written || /^transparent$/i.test(written)) return undefined;
    const fill = colourOf(written);
    if (!fill) this.builder.reading.leftOut.add('unknown colours');
    return fill ? { fill } : undefined;
  }

  /** What a later declaration leaves unsaid stays as it was. */
  private declare(node: MermaidNode): Id {
    const code = this.textOf(node, 'participant');
    const old = this.mention(code, node);
    const words = this.textsOf(node, 'keyword').map((word) => word.toLowerCase());
    const written = this.textOf(node, 'name');
    const nameAt = node.tokens.findIndex(({ role }) => role === 'name');
    const { text: name, markup } = decode(node.tokens[nameAt + 1]?.role === 'style' ? yamlString(written) : written);
    const shape = typeSetting.exec(this.textsOf(node, 'style').join('""'))?.[1];
    const type = shape ? yamlString(shape) : words.includes('actor') ? 'actor' : name ? undefined : old.type;
    return this.builder.declare(code, node, {
      name,
      type,
      markup: name ? markup : old.markup,
      appearance: old.appearance,
    }).id;
  }

  private readMenu(node: MermaidNode): void {
    const lifeline = this.mention(this.textOf(node, 'participant'), node);
    const pattern = node.word === 'link' ? /@(.+)/ : node.word === 'links' ? /"\s*:\s*"([^"]+)"/ : undefined;
    const link = pattern?.exec(this.textOf(node, 'style'))?.[1].trim();
    if (link) lifeline.appearance ??= { link };
    this.builder.keep(node, 'menus');
  }

  private readNumbering(node: MermaidNode): void {
    const { builder, count } = this;
    const numbers = this.textOf(node, 'style');
    if (numbers) {
      const [from, step = 1] = numbers.split(/\s+/).map(Number);
      [count.levels[0], count.step] = [from || count.levels[0], step || count.step];
    }
    builder.numbering = this.textsOf(node, 'keyword').length > 1 ? undefined : count;
    builder.keep(node);
  }

  private readNote({ text: label, markup }: Label, node: MermaidNode): void {
    const ids = this.textsOf(node, 'participant').map((code) => this.mention(code, node).id);
    const [over, through] = [ids[0], ids.at(-1)];
    const place = this.textsOf(node, 'keyword')[1].toLowerCase();
    const side = (['left', 'right'] as const).find((one) => place.startsWith(one));
    this.builder.note({ label, markup, over, through: through === over ? undefined : through, side }, node);
  }

  private readMessage(node: MermaidNode): void {
    const { builder, count } = this;
    const isReversed = node.tokens[0].role === 'receiver';
    const second = this.textOf(node, isReversed ? 'sender' : 'receiver');
    const [token, sign] = [this.textOf(node, 'arrow'), this.textOf(node, 'activation')];
    const arrow = token === '->>' && !sign ? undefined : arrowOf(token, sign);
    if (arrow?.head !== 'cross') this.refuseLoss();
    const { loss } = this;
    this.loss = undefined;
    // Without its colon, a label or a name that was cut short would become a new participant.
    if (this.textOf(node, 'punctuation') !== ':' && !builder.has(second)) {
      const written = this.text.slice(node.start, node.end).slice(0, 40);
      builder.fail(`Expected “:” and a label after the receiver in “${written}”.`, node);
    }
    const left = this.mention(this.textOf(node, node.tokens[0].role), node).id;
    const right = this.mention(second, node).id;
    const { text: label, markup } = decode(this.textOf(node, 'label'));
    const traits = { markup, isLost: loss !== undefined };
    const ends = builder.ends(
      isReversed ? right : left,
      isReversed ? left : right,
      label,
      arrow,
      node,
      undefined,
      traits,
    );
    builder.items.push(...ends);
    if (loss) builder.reading.record(ends[0].id, ':lost', loss);
    if (!builder.numbering) count.levels[0] = Math.round((count.levels[0] + count.step) * 100) / 100;
  }
}

/** The title in the front matter above a diagram. */
function frontMatterTitle(text: string, start: number): string | undefined {
  const above = text.slice(Math.max(0, start - 2000), start).replace(/%%.*/g, '');
  const closing = above.trimEnd().endsWith('---') ? above.lastIndexOf('---') : -1;
  const opening = closing > 0 ? above.lastIndexOf('---', closing - 1) : -1;
  const match = opening < 0 ? null : /^[ \t]*title:(.*)$/m.exec(above.slice(opening, closing));
  return match ? yamlString(match[1].trim()) : undefined;
}

export function readMermaid(reading: Reading, region: Region): { builder: SequenceBuilder; end: number } {
  const { text } = reading;
  const next = text.slice(region.start, region.end).search(/[\r\n][ \t]*(?:sequenceDiagram\b|<\/(?:div|pre)>)/i);
  const end = next < 0 ? region.end : region.start + next;
  const nodes = parseMermaid(text, { start: region.start, end });
  const builder = new SequenceBuilder(reading, (nodes.next().value as MermaidNode | undefined) ?? region);
  builder.title = frontMatterTitle(text, region.start);
  const reader = new MermaidReader(builder, text);
  for (const node of nodes) builder.attempt(() => reader.read(node));
  reader.finish();
  return { builder, end };
}
