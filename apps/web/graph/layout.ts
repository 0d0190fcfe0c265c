import { graphlib, layout } from '@dagrejs/dagre';
import { pick } from 'es-toolkit';
import type { GraphEdge, GraphNode } from '../../core/workbench/graph';
import type { Drawn } from './simplify';

/** The labels are monospaced, so their width is known without measuring. */
const CHARACTER_WIDTH = 6.9;
const MAX_CHARACTERS = 31;
const LINE_HEIGHT = 14;
const PADDING = { x: 20, y: 9 };

interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Layout extends Size {
  boxes: (Point & Size & { node: GraphNode; lines: string[] })[];
  arrows: { edge: GraphEdge; path: string }[];
}

/** The name has the last line to itself; what comes before it wraps after a dot or an underscore. */
export function labelOf(id: string): string[] {
  const dot = id.lastIndexOf('.') + 1;
  const wrap = (text: string): string[] =>
    text.match(
      new RegExp(`.{1,${MAX_CHARACTERS}}$|.{1,${MAX_CHARACTERS - 1}}[._]|.{${MAX_CHARACTERS}}`, 'g'),
    ) ?? [];
  return [...wrap(id.slice(0, dot)), ...wrap(id.slice(dot))];
}

/** A line through the points, with its corners rounded. */
function pathThrough(points: Point[]): string {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before || !after) return `${before ? 'L' : 'M'}${at(point)}`;
      const halfway = (other: Point): Point => ({ x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
      return `L${at(halfway(before))}Q${at(point)} ${at(halfway(after))}`;
    })
    .join('');
}

function loopOn({ x, y, width }: Point & Size): string {
  return `M${x + width / 2} ${y - 9}c26 -12 26 30 0 18`;
}

export function layOut({ nodes, edges }: Drawn, rankdir: 'BT' | 'RL'): Layout {
  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir, nodesep: 16, edgesep: 18, ranksep: 30, marginx: 24, marginy: 9 });
  for (const { id } of nodes) {
    const lines = labelOf(id);
    const width = Math.max(...lines.map(({ length }) => length)) * CHARACTER_WIDTH + PADDING.x;
    graph.setNode(id, { width, height: lines.length * LINE_HEIGHT + PADDING.y });
  }
  for (const { from, to } of edges) if (from !== to) graph.setEdge(from, to, {});
  layout(graph);
  const boxOf = (id: string): Point & Size =>
    pick(graph.node(id) as Point & Size, ['x', 'y', 'width', 'height']);
  const { width, height } = graph.graph() as Size;
  return {
    width,
    height,
    boxes: nodes.map((node) => ({ ...boxOf(node.id), node, lines: labelOf(node.id) })),
    arrows: edges.map((edge) => ({
      edge,
      path:
        edge.from === edge.to
          ? loopOn(boxOf(edge.from))
          : pathThrough((graph.edge(edge.from, edge.to) as { points: Point[] }).points),
    })),
  };
}

export function scaleToFit(picture: Size, frame: Size): number {
  return Math.min(frame.width / picture.width, frame.height / picture.height);
}
