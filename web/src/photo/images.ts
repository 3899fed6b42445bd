/** Decoding images, and cutting a board out of one. */
import { place, type Size } from '../engine/boards';
import type { Grid } from '../engine/library';
import { GAP } from '../engine/puzzles';
import type { Pieces } from '../storage/pieces';
import { homography, type Point } from './perspective';

/** The reader gains nothing from more, and its time grows with the pixels. */
const LONGEST_SIDE = 1600;
/** A straightened board is as sharp as a phone shows it, and still small enough to store. */
const SHEET_SIDE = 840;
const JPEG_QUALITY = 0.85;

/** An image that is turned as its EXIF data say. `address` is a data URL of it as a JPEG. */
export interface Photo {
  address: string;
  width: number;
  height: number;
}

/**
 * Each photo’s pixels from before it was compressed for storage. A reload loses them, and the
 * stored JPEG is then decoded instead.
 */
const decoded = new WeakMap<Photo, ImageData>();

function whiteCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('there is no canvas');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  return context;
}

function photoOf(context: CanvasRenderingContext2D): Photo {
  const { width, height } = context.canvas;
  const photo = { address: context.canvas.toDataURL('image/jpeg', JPEG_QUALITY), width, height };
  decoded.set(photo, context.getImageData(0, 0, width, height));
  return photo;
}

/** A loaded image knows its size. The browser decodes it only when it is drawn. */
function loadImage(address: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error('this is not an image that the browser can open'));
    image.src = address;
  });
}

/** Decodes a file, turned as its EXIF data say. One with more than `mostPixels` is refused first. */
export async function decode(file: Blob, mostPixels: number): Promise<Photo> {
  const address = URL.createObjectURL(file);
  const { width, height } = await loadImage(address).finally(() => URL.revokeObjectURL(address));
  if (width * height > mostPixels)
    throw new Error(
      `it has ${width}×${height} pixels, and the limit is ${Math.floor(mostPixels / 1e6)} million`,
    );
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const context = whiteCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  context.imageSmoothingQuality = 'medium';
  context.drawImage(bitmap, 0, 0, context.canvas.width, context.canvas.height);
  bitmap.close();
  return photoOf(context);
}

export async function pixelsOf(photo: Photo): Promise<ImageData> {
  const known = decoded.get(photo);
  if (known) return known;
  const context = whiteCanvas(photo.width, photo.height);
  context.drawImage(await loadImage(photo.address), 0, 0);
  const pixels = context.getImageData(0, 0, photo.width, photo.height);
  decoded.set(photo, pixels);
  return pixels;
}

/** The board between four corners, seen from straight above and with square cells. */
export async function straighten(photo: Photo, corners: Point[], size: Size): Promise<string> {
  const side = Math.floor(SHEET_SIDE / Math.max(size.rows, size.columns));
  const [source, toPhoto] = [await pixelsOf(photo), homography(corners)];
  const sheet = new ImageData(side * size.columns, side * size.rows);
  for (let y = 0; y < sheet.height; y++)
    for (let x = 0; x < sheet.width; x++) {
      const point = toPhoto((x + 0.5) / sheet.width, (y + 0.5) / sheet.height);
      sampleBilinear(source, point, sheet.data, 4 * (y * sheet.width + x));
    }
  const context = whiteCanvas(sheet.width, sheet.height);
  context.putImageData(sheet, 0, 0);
  return context.canvas.toDataURL('image/jpeg', JPEG_QUALITY);
}

/** Writes the colour at a point to `target`, from the index `start` on. */
function sampleBilinear(
  { data, width, height }: ImageData,
  point: Point,
  target: Uint8ClampedArray,
  start: number,
): void {
  const x = Math.max(0, Math.min(width - 1, point[0] - 0.5));
  const y = Math.max(0, Math.min(height - 1, point[1] - 0.5));
  const [across, down] = [x % 1, y % 1];
  const first = 4 * (Math.floor(y) * width + Math.floor(x));
  const mixRow = (index: number): number =>
    (data[index] ?? 0) * (1 - across) + (data[index + 4] ?? 0) * across;
  for (let channel = 0; channel < 4; channel++)
    target[start + channel] =
      mixRow(first + channel) * (1 - down) + mixRow(first + 4 * width + channel) * down;
}

/** The finished picture, put together from its pieces. */
export async function assemble(pieces: Pieces, goal: Grid): Promise<Photo> {
  const sheet = await loadImage(pieces.sheet);
  const side = sheet.width / pieces.columns;
  const context = whiteCanvas(side * goal.columns, side * goal.rows);
  for (const cell of goal.cells.keys()) {
    const from = place(pieces, pieces.labels.indexOf(goal.cells[cell] ?? GAP));
    const to = place(goal, cell);
    const target = [to.x * side, to.y * side, side, side] as const;
    context.drawImage(sheet, from.x * side, from.y * side, side, side, ...target);
  }
  return photoOf(context);
}
