/** A still picture of any cells, such as a goal that leaves some of them open. */
import type { JSX } from 'preact';
import type { Grid } from '../engine/library';
import { GAP } from '../engine/puzzles';
import { Tray } from './Tray';

export function GridTray({ label, grid }: { label: string; grid: Grid }): JSX.Element {
  const board = { ...grid, cells: grid.cells.map((cell, index) => (cell === GAP ? 0 : index + 1)) };
  return <Tray label={label} board={board} labels={[GAP, ...grid.cells]} isFinished />;
}
