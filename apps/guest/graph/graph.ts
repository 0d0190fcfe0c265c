/** Prints the dependency graph of the learner's code. It reads the code, and never runs Terraform. */
import { relative, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { graphlib } from '@dagrejs/dagre';
import { groupBy, partition, uniqBy } from 'es-toolkit';
import { PROJECT } from '../../core/sandbox-paths';
import {
  type DependencyGraph,
  GRAPH_LIMITS,
  type GraphEdge,
  type GraphRequest,
} from '../../core/workbench/graph';
import { lockedEngine } from '../checker/lock-file';
import { Project } from './project';
import { type Link, wire } from './wiring';

function cyclesAmong(links: Link[]): string[][] {
  const graph = new graphlib.Graph();
  for (const { from, to, doubtful } of links) if (!doubtful) graph.setEdge(from, to);
  return graphlib.alg.findCycles(graph).map((members) => members.toSorted());
}

function edgesOf(links: Link[], cycles: string[][]): GraphEdge[] {
  const cycleOf = new Map(cycles.flatMap((members) => members.map((id) => [id, members] as const)));
  return Object.values(groupBy(links, ({ from, to }) => `${from} -> ${to}`)).map((same) => {
    const { from, to } = same[0] as Link;
    const places = uniqBy(
      same.map(({ place }) => place),
      ({ path, line }) => `${line}${path}`,
    );
    const cycle = cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to);
    return { from, to, cycle, places: places.slice(0, GRAPH_LIMITS.places) };
  });
}

/** If the root that is asked for is gone, the first one stands in. */
export function graphOf(top: string, { engine, root: wanted, drafts }: GraphRequest): DependencyGraph {
  // The widest reading, so that a folder of .tofu files is on offer too.
  const survey = new Project('opentofu', drafts);
  const roots = survey.roots(top).slice(0, GRAPH_LIMITS.roots);
  const root = roots.find((folder) => folder === resolve(top, wanted ?? '.')) ?? roots[0] ?? top;
  const wiring = wire(new Project(lockedEngine(root) ?? engine, drafts), root);

  const cycles = cyclesAmong(wiring.links);
  const looped = new Set(cycles.flat());
  // What is cut from a large graph is never the cycle, if that fits.
  const allNodes = partition([...wiring.nodes.values()], ({ id }) => looped.has(id)).flat();
  const nodes = allNodes.slice(0, GRAPH_LIMITS.nodes);
  const kept = new Set(nodes.map(({ id }) => id));
  const links = wiring.links.filter(({ from, to }) => kept.has(from) && kept.has(to));
  const edges = partition(edgesOf(links, cycles), ({ cycle }) => cycle).flat();
  const named = (folder: string): string => relative(top, folder) || '.';
  return {
    root: named(root),
    roots: roots.map(named),
    nodes,
    edges: edges.slice(0, GRAPH_LIMITS.edges),
    cycles: cycles.map((members) => members.filter((id) => kept.has(id))).filter(({ length }) => length),
    gaps: [...wiring.gaps].slice(0, GRAPH_LIMITS.gaps),
    truncated: wiring.truncated || nodes.length < allNodes.length || edges.length > GRAPH_LIMITS.edges,
  };
}

export async function main(): Promise<void> {
  console.log(JSON.stringify(graphOf(PROJECT, (await json(process.stdin)) as GraphRequest)));
}
