/** The thresholds for hidden text, shared by every format. */

/** Red, green and blue as 0xRRGGBB. */
export type Color = number;

export const WHITE: Color = 0xffffff;
/** In points. */
export const MIN_FONT_SIZE = 3.5;
/** `#e0e0e0` on white is below this, and `#cccccc` above it. */
export const MIN_CONTRAST = 32;

/** The largest difference in one channel, from 0 to 255. */
export function measureContrast(a: Color, b: Color): number {
  return Math.max(
    Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a & 255) - (b & 255)),
  );
}
