/** The filter's input: a photo from a file, or a landscape that is drawn here. */

const LONGEST_SIDE = 1280;

function blank(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("The browser gave no 2D canvas.");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  return context;
}

export function pixelsOf(source: CanvasImageSource, fullWidth: number, fullHeight: number): ImageData {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(fullWidth, fullHeight));
  const [width, height] = [Math.ceil(fullWidth * scale), Math.ceil(fullHeight * scale)];
  const context = blank(width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

export async function readPhoto(file: File): Promise<ImageData> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`This browser cannot read ${file.name} as a picture. Try a JPEG, PNG or WebP file.`);
  });
  return pixelsOf(bitmap, bitmap.width, bitmap.height);
}

export function drawLandscape(): ImageData {
  const [width, height] = [720, 480];
  const context = blank(width, height);
  const shade = (gradient: CanvasGradient, ...colours: string[]) => {
    for (const [i, colour] of colours.entries()) gradient.addColorStop(i / (colours.length - 1), colour);
    context.fillStyle = gradient;
  };

  shade(context.createLinearGradient(0, 0, 0, 320), "#2f5da8", "#86a9d6", "#f3c9a0", "#f59a62");
  context.fillRect(0, 0, width, height);
  shade(context.createRadialGradient(500, 190, 30, 500, 190, 170), "#fffbe0", "#ffe9a880", "#ffe9a820", "#ffe9a800");
  context.fillRect(0, 0, width, height);

  const ridges = [
    { level: 250, top: "#7b6fa6", foot: "#d6a59c" },
    { level: 320, top: "#35557a", foot: "#7f9bb0" },
    { level: 400, top: "#5d9448", foot: "#173d2c" },
  ];
  for (const { level, top, foot } of ridges) {
    context.beginPath();
    context.moveTo(0, height);
    for (let x = 0; x <= width; x++) {
      const waves = [1, 2.3, 5.1, 11.7, 26].map((pitch) => Math.sin((x / 75 + level) * pitch) / pitch ** 1.2);
      context.lineTo(x, level + waves.reduce((a, b) => a + b) * (130 - level / 4) * 0.55);
    }
    context.lineTo(width, height);
    shade(context.createLinearGradient(0, level - 50, 0, level + 90), top, foot);
    context.fill();
  }

  shade(context.createRadialGradient(205, 85, 4, 180, 115, 75), "#ffe08a", "#ee5a3c", "#8f1d33");
  context.fill(
    new Path2D("M168 188C150 160 122 140 122 105a58 58 0 0 1 116 0c0 35-28 55-46 83zM170 196h20l-2 16h-16z"),
  );

  // Grain, as a camera leaves it, gives the smoothing something to remove.
  const picture = context.getImageData(0, 0, width, height);
  picture.data.set(picture.data.map((value, i) => (i % 4 === 3 ? value : value + (Math.random() - 0.5) * 36)));
  return picture;
}
