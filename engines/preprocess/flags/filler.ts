const PATTERNS = [
  // Isolated jamo, except short emoticons for laughing or crying.
  /(?![ㅋㅎㅠㅜ]{1,7}(?![ㄱ-ㅣ]))[ㄱ-ㅣ]{5}/,
  /([가-힣])\1{6}|([a-z])\2{9}/,
  /asdf(?:g|asd|j)|sdfgh|qwert(?:yu|qw)|qwerqwer|zxcv|hjkl;|가나다라마바사|lorem ipsum/i,
  /[[(<{](?:(?:여기에? )?(?:회사|기업|직무)명?(?: 이름)?(?:을|를)? (?:입력|삽입|넣기)|회사명|기업명|추후 (?:작성|수정|보완)|작성 ?(?:예정|필요)|내용 ?(?:입력|추가)|insert [^\])>}]{1,30}|(?:company|your) name(?: here)?)[\])>}]/i,
  /^\W{0,2}(?:TODO|TBD|test|테스트입니다|추후 작성(?: 예정)?(?:입니다|하겠습니다)?|작성 (?:예정|중)(?:입니다)?|내용을 입력(?:하세요|해 ?주세요)|(?:type|write|enter) your answer here|your (?:answer|text) here)[.!\])]{0,3}$/i,
  /글자 ?수(?:를)? ?(?:채우기(?:용|입니다|\.|$)|채웁니다|채우기 위한 (?:문장|글)입니다)/,
];
/** One short unit over and over: "블라블라블라블라블라블라", "test test test test test". */
const LOOP = /(\p{L}[\p{L} ]{1,7}?)\1{4}/u;
/** Longer than an ellipsis. Dashes, stars and the like also rule lines and blank out names. */
const PADDING = /([.,!?~·…ㆍ1-9])\1{14}|0{30}|(?:\. ){12}/;

export const isFiller = (sentence: string): boolean =>
  PATTERNS.some((pattern) => pattern.test(sentence)) || PADDING.test(sentence) || isLoop(sentence);

const isLoop = (sentence: string): boolean =>
  isPossibleLoop(sentence) && /(.{2,8})\1{4}/.test(sentence) && !/^[OXox○ ]+$/.test(sentence.match(LOOP)?.[1] ?? "O");

/** A fast pre-check for the slow patterns: in a loop, four units of letters each recur one unit later. */
function isPossibleLoop(sentence: string): boolean {
  for (let unit = 2; unit <= 8; unit++) {
    for (let at = 0; at + unit + 1 < sentence.length; at += 4 * unit - 1) {
      if (
        sentence.charCodeAt(at) === sentence.charCodeAt(at + unit) &&
        sentence.charCodeAt(at + 1) === sentence.charCodeAt(at + unit + 1)
      )
        return true;
    }
  }
  return false;
}
