import { Readable } from "node:stream";
import { detectCvName } from "#engines/masking/cv-name/cv-name";
import { READERS, readDocument } from "#lib/core/documents/read-document";
import { UserError } from "#lib/platform/errors/user-error";
import type { Cv } from "./cv.ts";
import { createPathReader } from "./file-names.ts";
import { CV_LIMITS, type RejectedFile } from "./request.ts";
import { type CvFile, type Upload, unpackUpload } from "./unpack.ts";

/** The length of the hidden-text excerpt that recruiters see. */
const MAX_HIDDEN_CHARACTERS = 2000;

const collator = new Intl.Collator("en", { numeric: true });
export const compareFiles = (a: { file: string }, b: { file: string }): number => collator.compare(a.file, b.file);

/** Parses each upload and each ZIP entry. Both returned lists are sorted by file name. */
export async function readCvs(uploads: Upload[]): Promise<{ cvs: Cv[]; refused: RejectedFile[] }> {
  const refused: RejectedFile[] = [];
  const createErrorHandler = (file: string) => (error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    refused.push({ file, problem: { code: error.code, values: error.values } });
    return [];
  };
  using disposables = new DisposableStack();
  const files: CvFile[] = [];
  for (const upload of uploads)
    files.push(...(await unpackUpload(upload, disposables).catch(createErrorHandler(upload.name))));
  if (files.length > CV_LIMITS.files) throw new UserError("cvTooMany", { limit: CV_LIMITS.files });

  const readPath = createPathReader(files.map(({ name }) => name));
  async function readCv({ name: file, load }: CvFile): Promise<Cv[]> {
    const { text, hiddenText: fullHiddenText, unreadPages } = await readDocument(await load());
    const hiddenText = fullHiddenText.slice(0, MAX_HIDDEN_CHARACTERS).toWellFormed();
    const omissions = hiddenText || unreadPages.length ? { hiddenText, unreadPages } : undefined;
    const path = readPath(file);
    return [{ file, text, omissions, path, detected: detectCvName(text, path.name) }];
  }
  const cvs: Cv[] = await Readable.from(files)
    .flatMap((file: CvFile) => readCv(file).catch(createErrorHandler(file.name)), { concurrency: READERS * 2 })
    .toArray();
  return { cvs: cvs.sort(compareFiles), refused: refused.sort(compareFiles) };
}
