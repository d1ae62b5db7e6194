// Makes a camera's file fit to send. Only its pixels are drawn again, so its location, its time
// and the camera's name stay on the phone.

const LONGEST_SIDE = 1600;
/** Half of what the server takes, which leaves room for a whole evening's photos. */
const WANTED_BYTES = 1 << 20;
const QUALITIES = [0.8, 0.6, 0.4];

async function decode(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    return image;
  } catch {
    throw new Error("That file is not a picture that this browser can read.");
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export async function shrink(file: Blob): Promise<Blob> {
  const image = await decode(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(image.naturalWidth * scale));
  canvas.height = Math.max(1, Math.round(image.naturalHeight * scale));
  const context = canvas.getContext("2d");
  let jpeg: Blob | null = null;
  if (context) {
    // A JPEG has no transparency, and would show it as black.
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    // eslint-disable-next-line tscompat/tscompat -- a browser without it only shrinks less smoothly
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    for (const quality of QUALITIES) {
      jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
      if (jpeg && jpeg.size <= WANTED_BYTES) break;
    }
  }
  if (!jpeg) throw new Error("The browser has no memory left to shrink the photo.");
  return jpeg;
}
