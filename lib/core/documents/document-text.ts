export interface DocumentText {
  /** The visible text: one heading, paragraph, list item or table row per line. */
  text: string;
  /** Text that the file holds and does not display. It is never part of `text`. */
  hiddenText: string;
  /** 1-based numbers of the PDF pages that are images with no text layer. */
  unreadPages: number[];
}
