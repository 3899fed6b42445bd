/** Images of toys for the tests and the benchmark, drawn by the browser. */

/**
 * @typedef {object} Scene
 * @property {string} [board] Such as `1,2/3,0`. A tile written `_` is blank. Without one, the table is bare.
 * @property {'pieces' | 'whole'} [picture] Tile n shows part n of a picture, or that picture is shown alone.
 * @property {number} [flat] How many of the picture's first parts are of one plain colour.
 * @property {number} [width] The height is three quarters of it.
 * @property {number} [degrees] How far the toy is turned.
 * @property {number} [grain] The most by which noise changes a pixel, as a camera's does.
 */

/**
 * Runs in the page. The toy lies in the middle, and its cells take 70% of the height.
 * @param {Scene} scene
 * @returns {string} A JPEG, as a data address.
 */
function draw({ board = '', picture, flat = 0, width = 800, degrees = 0, grain = 0 }) {
  /** @type {(width: number, height: number) => CanvasRenderingContext2D} */
  const newCanvas = (width, height) =>
    /** @type {CanvasRenderingContext2D} */ (
      Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')
    );
  let seed = 7;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const rows = board.split('/').map((row) => row.split(','));
  const columns = rows[0]?.length ?? 0;
  const height = (width * 3) / 4;
  const side = Math.round((0.7 * height) / Math.max(rows.length, columns));
  const [across, down] = [side * columns, side * rows.length];

  const art = newCanvas(across, down);
  for (let disc = 0; disc < 70; disc++) {
    art.fillStyle = `hsl(${360 * random()} 70% ${35 + 40 * random()}%)`;
    art.beginPath();
    art.arc(across * random(), down * random(), across * (disc ? 0.3 - disc / 300 : 2), 0, 7);
    art.fill();
  }
  art.fillStyle = '#6fb1e8';
  art.fillRect(0, 0, flat * side, side);
  if (picture === 'whole') return art.canvas.toDataURL('image/jpeg', 0.92);

  const scene = newCanvas(width, height);
  scene.fillStyle = '#cdbfa8';
  scene.fillRect(0, 0, width, height);
  scene.translate(width / 2, height / 2);
  scene.rotate((degrees * Math.PI) / 180);
  scene.translate(-across / 2, -down / 2);
  scene.fillStyle = '#2b2b30';
  if (board) scene.fillRect(-side / 12, -side / 12, across + side / 6, down + side / 6);
  scene.font = `bold ${side / 2}px sans-serif`;
  [scene.textAlign, scene.textBaseline] = ['center', 'middle'];
  for (const [cell, tile] of rows.flat().entries()) {
    if (tile === '0' || tile === '') continue;
    const [x, y, seam] = [(cell % columns) * side, Math.floor(cell / columns) * side, side / 60];
    const inner = side - 2 * seam;
    if (picture) {
      const home = Number(tile) - 1;
      const [fromX, fromY] = [
        (home % columns) * side + seam,
        Math.floor(home / columns) * side + seam,
      ];
      scene.drawImage(art.canvas, fromX, fromY, inner, inner, x + seam, y + seam, inner, inner);
    } else {
      scene.fillStyle = Number(tile) % 2 ? '#f3e3c3' : '#f0b9a4';
      scene.fillRect(x + seam, y + seam, inner, inner);
      scene.fillStyle = '#222';
      if (tile !== '_') scene.fillText(tile, x + side / 2, y + side / 2);
    }
  }
  if (grain > 0) {
    const pixels = scene.getImageData(0, 0, width, height);
    const noisy = pixels.data.map((value, index) =>
      index % 4 === 3 ? value : value + grain * (2 * random() - 1),
    );
    scene.putImageData(new ImageData(noisy, width), 0, 0);
  }
  return scene.canvas.toDataURL('image/jpeg', 0.92);
}

/**
 * @param {import('@playwright/test').Page} page
 * @param {Scene} scene
 * @returns {Promise<{ name: string, mimeType: string, buffer: Buffer }>} A file for a file input.
 */
export async function photoOf(page, scene) {
  const [, base64 = ''] = (await page.evaluate(draw, scene)).split(',');
  return { name: 'toy.jpg', mimeType: 'image/jpeg', buffer: Buffer.from(base64, 'base64') };
}
