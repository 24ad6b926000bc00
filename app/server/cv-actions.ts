import type { CvActions } from "#components/cv/cv-dialog";
import { attachCvsAction, confirmCvsAction, discardCvBatchAction, renewCvBatchAction } from "../actions/cvs.ts";

export const CV_ACTIONS: CvActions = {
  attachCvs: attachCvsAction,
  confirmCvs: confirmCvsAction,
  renewBatch: renewCvBatchAction,
  discardBatch: discardCvBatchAction,
};
