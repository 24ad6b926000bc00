/** Detects Korean sentence ends. The verb is last, so its ending is a better signal than the punctuation. */

/** Returns a character class of every syllable whose final consonant is `consonant`. */
function buildFinalConsonantClass(consonant: string): string {
  const first = 0xac01 + "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆ".indexOf(consonant);
  return `[${String.fromCharCode(...Array.from({ length: 19 * 21 }, (_, index) => first + index * 28))}]`;
}
const joinAlternatives = (...patterns: string[]): string => `(?:${patterns.join("|")})`;
const compileSuffix = (pattern: string): RegExp => new RegExp(`${pattern}$`);

/** Past and future tense (했, 겠), 있 and 없: what follows is always a verb ending, never part of a noun. */
const TENSE = joinAlternatives(buildFinalConsonantClass("ㅆ"), "없");
const FORMAL = `${buildFinalConsonantClass("ㅂ")}(?:니[다까당]|시[다오])`;
/** 요 after a verb ending, which leaves out nouns such as 필요, 수요 and 대중가요. */
const POLITE = joinAlternatives(
  "[어아해세네데게래까나군구든지에예여워와봐줘돼져려쳐셔켜겨써떠커파빠뻐서라러걸내대니]요",
  "[가-힣]고요",
  "[은는인한신던건런을할일까어아러]가요",
  "죠",
  // Informal and regional spellings of the polite endings.
  `(?:${TENSE}어|[않같좋]아|[하주보]세|[이거]에|[가-힣]네|[라다]구)[용여유염욤]`,
  `${TENSE}[쥬죵]`,
);
const PLAIN = joinAlternatives(
  `${TENSE}다`,
  `[가-힣]${buildFinalConsonantClass("ㄴ")}다(?<![아어]젠다|베란다|우간다|르완다)`,
  "(?:[한된간온본준난든싶같않좋많렵쉽겁맞]|아니)다",
  // A bare stem with 다 means "while" (고민하다 정했다), so only the copula and adjectives count.
  "[가-힣]이다(?<!(?:망설|움직|기울|[사보들줄높붙쓰모벌먹쌓])이다)",
  "(?:중요|필요|충분|분명|가능|확실|다양|간단|비슷|[편강약])하다",
);
/** Speech, dialect and notes. 있어 and 없음 are left out: they are as often a connective and a noun. */
const CASUAL = joinAlternatives(
  `${TENSE}(?<![있없])[음어]`,
  `${TENSE}(?:[지네나냐니제재군]|거든|[긋겄][나다제])`,
  "잖아|[는로]구나|더라|걸랑|거야|[가-힣]야지",
  // Note style, only in forms that cannot be a noun such as 성실함 or 책임.
  "[않같싶좋많]음|(?:수|[이가도는은]) ?[있없]음|(?:야|[다라]고|기로|긴|안|못) ?함|(?:거|것|중|예정|느낌|편|때문)임|안 ?됨|게 ?됨|아님|모름",
  // Regional endings.
  "[가-힣][는은간한된던] ?기라|다 ?아이가|구[먼만마]|[습입합]니[더꺼]|[가-힣]심더|[는능]교|[당랑]께|[수우]꽈|마씸",
);
const LONGEST_ENDING = 6;
const POLITE_END = compileSuffix(joinAlternatives(FORMAL, POLITE));
const PLAIN_END = compileSuffix(PLAIN);
const CASUAL_END = compileSuffix(CASUAL);
/** These also end nouns and connectives, so they count only before punctuation. */
const LIKELY_END = /[가-힣][다요까죠용당음함임됨네지자라냐니래나듯군걸]$/;
const CONJUNCTION = /^(?:근데|근디|그런데|그래서|그래도|그러다가?|암튼|아무튼|여튼|어쨌든) /;
const LINKING_END = /(?:[을를은는의와과에도,]|으로|에서|그리고|하지만|그런데|그러나|그래서)$/;

/** Words that mark the preceding text as a quotation: a particle, the copula, or a verb of saying or thinking. */
const PARTICLE =
  /^(?:이?라(?:고|는|며|면서|던|니)|이?란|입니다|였|이었|(?:[을를은는와과의고며에]|에서|으?로|처럼|등[을의이에과은]?)(?![가-힣]))/;
const SAYING =
  /^(?:하(?:고|며|는|면서|면|던|니|여|더라도|더니|였|셨|시[며는던고]|길래|기에|듯)|했|합니다|한다|해[도서]|싶[어었은다습고기]|(?:생각|말|다짐|판단|결심)[하했합해])/;
/** A plain ending also leads into an auxiliary: 하다 보니, 했나 보다, 왔다 갔다, 했음 좋겠다. */
const AUXILIARY = new RegExp(
  `^(?:온 |와서|왔|않|아니[하했]|확인|궁금|물[어었]|보[니면다았]|봐|봅|[하할한해함봄뭐](?![가-힣])|치[고자면더]|못해|말[고다까]|좋겠|못[하했]|모르|몰라|고민|걱정|느[끼꼈]|여[기겼]|믿|정도|같[은이]|식[의으]|[가-힣]?${TENSE}다)`,
);
/** A single plain verb is not a sentence: it reports the preceding words (옳다 주장했다). */
const LONE_VERB = /^[가-힣]+(?<!니)다\./;
const FORMAL_ANYWHERE = new RegExp(FORMAL);

/** Words that can end a sentence without punctuation. */
export const BARE_ENDING =
  /[가-힣][다까당오요죠용여유염욤쥬죵음어지네나냐니제재군든아먼만라랑야임가함됨님름마더꺼교께꽈씸](?= +[^\s,])/g;

export type Register = "formal" | "written" | "casual";

export function findRegister(line: string): Register {
  if (FORMAL_ANYWHERE.test(line)) return "formal";
  return line.includes("다.") ? "written" : "casual";
}

/** An ending that is less formal than the line's register marks reported thought (할 수 있다 믿었습니다), not a sentence end. */
export function isUnpunctuatedSentenceEnd(sentence: string, after: string, register: Register): boolean {
  const before = sentence.slice(-LONGEST_ENDING);
  const polite = POLITE_END.test(before);
  if (!polite && register === "formal") return false;
  const next = after.trimStart();
  // 좋아요 is also a noun, the "like" of social media.
  if (/(?<![이가도무말짜더참서면] )좋아요$/.test(before) || /^좋아요 (?:수|\d|버튼)/.test(before.slice(-3) + after))
    return false;
  if (LONE_VERB.test(next)) return false;
  if (polite) return !isQuotative(next);
  const casual = CASUAL_END.test(before) || (CONJUNCTION.test(next) && LIKELY_END.test(before));
  const final = PLAIN_END.test(before) || (register === "casual" && casual);
  return final && !isQuotative(next) && !AUXILIARY.test(next);
}

/** `before` is the sentence so far, or its last few words; `mark` is its punctuation, emoticons and closing quotes. */
export function isPunctuatedSentenceEnd(before: string, mark: string, after: string): boolean {
  const spaced = after.startsWith(" ");
  const next = after.trimStart();
  if (/["'”’)\]>」』]$/.test(mark)) return spaced && !isQuotative(next);
  if (mark === "." && spaced) return !/^이?라[고는며] /.test(next);
  if (PARTICLE.test(next)) return false;
  const final = [LIKELY_END, POLITE_END, PLAIN_END, CASUAL_END].some((ending) => ending.test(before));
  if (/^ ?[.。]$/.test(mark)) return spaced || (final && /^[^a-z]/.test(next));
  if (/[ㄱ-ㅣ^\p{Extended_Pictographic}]/u.test(mark))
    return final || /[.!?]/.test(mark) || isUnfinishedClause(before, spaced);
  if (SAYING.test(next)) return false;
  if (/[!?]/.test(mark)) return spaced || (final && !/^[이가도]? |^[입였이]/.test(next));
  if (/[.…]/.test(mark)) return final ? spaced || POLITE_END.test(before) : isUnfinishedClause(before, spaced);
  return final && spaced;
}

const isQuotative = (next: string): boolean => PARTICLE.test(next) || SAYING.test(next);

/** Whether `before` is an unfinished clause, which counts as a sentence. An interjection or a pause after a particle does not. */
const isUnfinishedClause = (before: string, spaced: boolean): boolean =>
  spaced && before.trim().length >= 10 && !LINKING_END.test(before);
