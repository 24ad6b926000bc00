import { Readable } from "node:stream";
import { attachCvs, confirmCvs } from "#lib/features/imports/cv/attach-cvs";
import { saveTableUpload } from "#lib/features/imports/import-table";

export const NO_CHANGES = { added: 0, attached: 0, replaced: 0, identical: 0, named: 0 };

export const uploadCvs = (admin, files) =>
  Promise.all(
    Object.entries(files).map(async ([name, content]) => ({
      name,
      uploadId: await saveTableUpload(admin, Readable.from([Buffer.from(content)])),
    })),
  );

export const attachFiles = async (admin, into, files) =>
  attachCvs(admin, { into, uploads: await uploadCvs(admin, files) });

/** Confirms every pending file with the same `action` and `name`. */
export const confirmAll = (admin, { pending: { batchId, questions } }, action, name) =>
  confirmCvs(admin, { batchId, confirmations: questions.map(({ key }) => ({ key, action, name })) });

export const getRejectionCodes = ({ refused }) =>
  Object.fromEntries(refused.map(({ file, problem }) => [file, problem.code]));
