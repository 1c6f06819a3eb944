import type { ELK } from 'elkjs/lib/elk-api';
import { extendPlacement, placeGraph, type Placement } from '../layout/graph';
import type { Graph } from '../model/document';

export async function newElk(): Promise<ELK> {
  const { default: Elk } = await import('elkjs/lib/elk.bundled.js');
  return new Elk();
}

export const layOutGraph = async (graph: Graph): Promise<Placement> =>
  extendPlacement(graph, await placeGraph(graph, await newElk()));
