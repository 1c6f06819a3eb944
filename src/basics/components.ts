/** The strongly connected components, each after all that it leads to. Tarjan's method, without recursion. */
export function components<Node>(nodes: Iterable<Node>, next: (node: Node) => readonly Node[]): Node[][] {
  const found: Node[][] = [];
  const lows = new Map<Node, number>();
  const stack: Node[] = [];
  const frames: { node: Node; index: number; successors: readonly Node[]; at: number }[] = [];
  const enter = (node: Node): void => {
    frames.push({ node, index: lows.size, successors: next(node), at: 0 });
    lows.set(node, lows.size);
    stack.push(node);
  };
  for (const root of nodes) {
    if (!lows.has(root)) enter(root);
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const { node, successors } = frame;
      if (frame.at < successors.length) {
        const low = lows.get(successors[frame.at]);
        if (low === undefined) enter(successors[frame.at]);
        else {
          lows.set(node, Math.min(low, lows.get(node) as number));
          frame.at++;
        }
        continue;
      }
      frames.pop();
      if (lows.get(node) !== frame.index) continue;
      const component = stack.splice(stack.lastIndexOf(node));
      for (const member of component) lows.set(member, Infinity);
      found.push(component);
    }
  }
  return found;
}

export const cyclicComponents = <Node>(nodes: Iterable<Node>, next: (node: Node) => readonly Node[]): Node[][] =>
  components(nodes, next).filter((members) => members.length > 1 || next(members[0]).includes(members[0]));
