/** Sharp on a large tray, and still small enough for local storage. */
const SIDE = 1000;

/** The middle square of a picture, as a data address. Throws where the file is not one. */
export async function shrink(file: Blob): Promise<string> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
    const context = canvas.getContext('2d');
    if (!context) throw new Error('there is no canvas');
    const scale = SIDE / Math.min(image.width, image.height);
    const [width, height] = [image.width * scale, image.height * scale];
    context.fillStyle = 'white';
    context.fillRect(0, 0, SIDE, SIDE);
    context.imageSmoothingQuality = 'high';
    context.drawImage(image, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
    return canvas.toDataURL('image/jpeg', 0.85);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
