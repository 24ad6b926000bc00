interface NumberedAnswer {
  index: number;
  kind: "essay" | "cv";
  question: string;
  sentences: { index: number; text: string }[];
}

/** Puts `text` on one line, and escapes anything that could forge a sentence number, tag or chat-template token. */
export function escapeUntrustedText(text: string): string {
  return text
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replace(/\[( ?\d+ ?)\]/g, "($1)")
    .replace(/"(?=\w|[가-힣])(?<!\S")/g, "“")
    .replaceAll('"', "”") // A copied straight quote would end the JSON string in a reply.
    .replaceAll("<", "‹")
    .replaceAll(">", "›");
}

export function renderApplication(role: string, answers: NumberedAnswer[]): string {
  const blocks = answers.map(({ index, kind, question, sentences }) =>
    [
      `Answer ${index + 1}, ${kind === "cv" ? "the applicant's CV:" : `to the question: ${escapeUntrustedText(question)}`}`,
      ...sentences.map((sentence) => `[${sentence.index}] ${escapeUntrustedText(sentence.text)}`),
    ].join("\n"),
  );
  return `<application>\nRole applied for: ${escapeUntrustedText(role) || "not stated"}\n\n${blocks.join("\n\n")}\n</application>`;
}
