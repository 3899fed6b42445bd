/** Where the cells of a board lie in a photo that was taken at an angle. */

export type Point = [x: number, y: number];

/** Maps a place on the board, from 0 to 1 across and down, to its place in the photo. */
export type Homography = (across: number, down: number) => Point;

/** The closed form for a unit square (Heckbert, 1989). The corners go clockwise from the top left. */
export function homography(corners: Point[]): Homography {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners as [Point, Point, Point, Point];
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / determinant;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / determinant;
  return (across, down) => {
    const weight = g * across + h * down + 1;
    return [
      ((x1 - x0 + g * x1) * across + (x3 - x0 + h * x3) * down + x0) / weight,
      ((y1 - y0 + g * y1) * across + (y3 - y0 + h * y3) * down + y0) / weight,
    ];
  };
}

/** Whether the outline turns clockwise at every corner, as that of a board does from any angle. */
export function isConvex(corners: Point[]): boolean {
  return corners.every(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length] ?? [x, y];
    const [farX, farY] = corners[(index + 2) % corners.length] ?? [x, y];
    return (nextX - x) * (farY - nextY) - (nextY - y) * (farX - nextX) > 0;
  });
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The upright box round some points, widened on each side by a share of its longer side. */
export function boxOf(points: Point[], margin = 0): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - x, Math.max(...ys) - y];
  const extra = margin * Math.max(width, height);
  return { x: x - extra, y: y - extra, width: width + 2 * extra, height: height + 2 * extra };
}
