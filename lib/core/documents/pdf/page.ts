import { UserError } from "#lib/platform/errors/user-error";
import { type Box, type Matrix, multiplyMatrices } from "./geometry.ts";
import { getHeap, pdfium, readSlots, readStruct, SLOTS } from "./pdfium.ts";

/** A rendering. Each pixel is 0xRRGGBB under an unused byte, and `scale` is pixels per point. */
export interface Bitmap {
  pixels: Uint32Array;
  width: number;
  height: number;
  scale: number;
}

const OBJECT_TYPE = { text: 1, path: 2, image: 3, form: 5 };
/** Enough for a full stop in 7 pt type to change a pixel. */
const RENDER_SCALE = 1.5;
const MAX_BITMAP_SIDE = 2400;
/** `FPDF_PageToDevice` returns integers, so it is asked for thousandths of a point. */
const PRECISION = 1000;
const BITMAP_BGRX = 0;

/** A loaded page. Its size and its matrices have the rotation and the crop box applied. */
export class Page {
  readonly handle: number;
  readonly width: number;
  readonly height: number;
  /** The share of the page that images cover. */
  imageCoverage = 0;
  pathCount = 0;
  /** From PDF coordinates to those of `Box`. */
  readonly matrix: Matrix;
  /** For each text object, the transform from the coordinates of the form that holds it to those of `Box`. */
  readonly textObjects = new Map<number, Matrix>();

  constructor(document: number, index: number) {
    this.handle = pdfium.FPDF_LoadPage(document, index);
    if (!this.handle) throw new UserError("documentDamaged");
    this.width = pdfium.FPDF_GetPageWidthF(this.handle);
    this.height = pdfium.FPDF_GetPageHeightF(this.handle);
    const [width, height] = [Math.round(this.width * PRECISION), Math.round(this.height * PRECISION)];
    const toDevice = (x: number, y: number): [number, number] => {
      pdfium.FPDF_PageToDevice(this.handle, 0, 0, width, height, 0, x, y, SLOTS[0], SLOTS[1]);
      const [deviceX, deviceY] = readSlots("i32");
      return [deviceX / PRECISION, deviceY / PRECISION];
    };
    const [[e, f], [a, b], [c, d]] = [toDevice(0, 0), toDevice(1, 0), toDevice(0, 1)];
    this.matrix = [Math.round(a - e), Math.round(b - f), Math.round(c - e), Math.round(d - f), e, f];
    const count = pdfium.FPDFPage_CountObjects(this.handle);
    for (let object = 0; object < count; object++)
      this.#visit(pdfium.FPDFPage_GetObject(this.handle, object), this.matrix);
  }

  #visit(object: number, parentMatrix: Matrix): void {
    const type = pdfium.FPDFPageObj_GetType(object);
    if (type === OBJECT_TYPE.text) this.textObjects.set(object, parentMatrix);
    if (type === OBJECT_TYPE.path) this.pathCount++;
    if (type !== OBJECT_TYPE.image && type !== OBJECT_TYPE.form) return;
    pdfium.FPDFPageObj_GetMatrix(object, SLOTS[0]);
    const matrix = multiplyMatrices(parentMatrix, readStruct());
    const [a, b, c, d] = matrix;
    if (type === OBJECT_TYPE.image) this.imageCoverage += Math.abs(a * d - b * c) / (this.width * this.height);
    else
      for (let index = 0; index < pdfium.FPDFFormObj_CountObjects(object); index++)
        this.#visit(pdfium.FPDFFormObj_GetObject(object, index), matrix);
  }

  render({ withText }: { withText: boolean }): Bitmap {
    for (const object of this.textObjects.keys()) pdfium.FPDFPageObj_SetIsActive(object, withText);
    const scale = Math.min(RENDER_SCALE, MAX_BITMAP_SIDE / Math.max(this.width, this.height));
    const [width, height] = [Math.ceil(this.width * scale), Math.ceil(this.height * scale)];
    using resources = new DisposableStack();
    const bitmap = resources.adopt(pdfium.FPDFBitmap_Create(width, height, BITMAP_BGRX), pdfium.FPDFBitmap_Destroy);
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
    pdfium.FPDF_RenderPageBitmap(bitmap, this.handle, 0, 0, width, height, 0, 0);
    const pointer = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return { pixels: new Uint32Array(getHeap().buffer, pointer, width * height).slice(), width, height, scale };
  }

  [Symbol.dispose](): void {
    pdfium.FPDF_ClosePage(this.handle);
  }
}

/** The indexes in `bitmap.pixels` of the part of `box` that is on the page, thinned out for a large box. */
export function listPixels({ width, height, scale }: Bitmap, box: Box): number[] {
  const [left, right] = [Math.max(0, Math.floor(box.left * scale)), Math.min(width, Math.ceil(box.right * scale))];
  const [top, bottom] = [Math.max(0, Math.floor(box.top * scale)), Math.min(height, Math.ceil(box.bottom * scale))];
  const [stepX, stepY] = [Math.ceil((right - left) / 40), Math.ceil((bottom - top) / 40)];
  const indexes: number[] = [];
  for (let y = top; y < bottom; y += stepY) for (let x = left; x < right; x += stepX) indexes.push(y * width + x);
  return indexes;
}
