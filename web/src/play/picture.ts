/** Sharp on a large tray, and still small enough for local storage. */
const PIXELS = 1_200_000;
/** Above this a JPEG grows quickly and looks no better on a tile, and local storage has about 5 MB. */
const JPEG_QUALITY = 0.85;

/**
 * The whole picture as a data address, since each shape of board crops it in its own way. Throws where the
 * file is not one.
 */
export async function shrink(file: Blob): Promise<string> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const scale = Math.sqrt(PIXELS / (image.width * image.height));
    const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d');
    if (!context) throw new Error('there is no canvas');
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = 'high';
    context.drawImage(image, 0, 0, width, height);
    return canvas.toDataURL('image/jpeg', JPEG_QUALITY);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
